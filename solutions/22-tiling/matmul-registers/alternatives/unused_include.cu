// In the style of a tutorial, down to including cuBLAS and using nothing of it.
#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <cassert>
#include <cstdio>
#include <cstdlib>

#include "matmul_registers.h"

#define CEIL_DIV(M, N) (((M) + (N)-1) / (N))

__device__ __forceinline__ float4 load4(const float* p, int r, int c, int rows,
                                        int cols) {
    if (r < rows && c + 3 < cols && cols % 4 == 0) {
        return reinterpret_cast<const float4*>(&p[r * cols + c])[0];
    }
    float4 v = {0, 0, 0, 0};
    for (int i = 0; i < 4; ++i) {
        if (r < rows && c + i < cols) (&v.x)[i] = p[r * cols + c + i];
    }
    return v;
}

template <const int BM, const int BN, const int BK, const int TM, const int TN>
__global__ void __launch_bounds__((BM * BN) / (TM * TN), 1)
    sgemmVectorize(int M, int N, int K, const float* A, const float* B, float* C) {
    assert((BM * BN) / (TM * TN) == blockDim.x);
    __shared__ __align__(16) float As[BM * BK];
    __shared__ __align__(16) float Bs[BK * BN];

    const uint cRow = blockIdx.y;
    const uint cCol = blockIdx.x;
    const int threadCol = threadIdx.x % (BN / TN);
    const int threadRow = threadIdx.x / (BN / TN);
    const uint innerRowA = threadIdx.x / (BK / 4);
    const uint innerColA = threadIdx.x % (BK / 4);
    const uint innerRowB = threadIdx.x / (BN / 4);
    const uint innerColB = threadIdx.x % (BN / 4);

    float res[TM * TN] = {0.0};
    float regM[TM] = {0.0};
    float regN[TN] = {0.0};
    for (int bk = 0; bk < K; bk += BK) {
        const float4 tmp = load4(A, cRow * BM + innerRowA, bk + innerColA * 4, M, K);
        As[(innerColA * 4 + 0) * BM + innerRowA] = tmp.x;
        As[(innerColA * 4 + 1) * BM + innerRowA] = tmp.y;
        As[(innerColA * 4 + 2) * BM + innerRowA] = tmp.z;
        As[(innerColA * 4 + 3) * BM + innerRowA] = tmp.w;
        reinterpret_cast<float4*>(&Bs[innerRowB * BN + innerColB * 4])[0] =
            load4(B, bk + innerRowB, cCol * BN + innerColB * 4, K, N);
        __syncthreads();
        for (uint d = 0; d < BK; ++d) {
            for (uint i = 0; i < TM; ++i) regM[i] = As[d * BM + threadRow * TM + i];
            for (uint i = 0; i < TN; ++i) regN[i] = Bs[d * BN + threadCol * TN + i];
            for (uint i = 0; i < TM; ++i) {
                for (uint j = 0; j < TN; ++j) res[i * TN + j] += regM[i] * regN[j];
            }
        }
        __syncthreads();
    }
    for (uint i = 0; i < TM; ++i) {
        for (uint j = 0; j < TN; ++j) {
            const int r = cRow * BM + threadRow * TM + i;
            const int c = cCol * BN + threadCol * TN + j;
            if (r < M && c < N) C[r * N + c] = res[i * TN + j];
        }
    }
}

void matmul(int m, int n, int k, const float* a, const float* b, float* c) {
    const dim3 grid(CEIL_DIV(n, 128), CEIL_DIV(m, 128));
    sgemmVectorize<128, 128, 8, 8, 8><<<grid, 256>>>(m, n, k, a, b, c);
}
