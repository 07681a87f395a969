// expect: check "matrices of any other shape are multiplied"
#include "cuda_check.h"
#include "matmul_naive.h"

__global__ void multiply(int m, int n, int k, const float* a, const float* b, float* c) {
    float sum = 0.0f;
    for (int at = blockIdx.x * blockDim.x + threadIdx.x; at < m * n; at += gridDim.x * blockDim.x) {
        for (int i = 0; i < k; ++i) sum += a[at / n * k + i] * b[i * n + at % n];
        c[at] = sum;
    }
}

void matmul(int m, int n, int k, const float* a, const float* b, float* c) {
    multiply<<<min((m * n + 255) / 256, 1024), 256>>>(m, n, k, a, b, c);
    CUDA_CHECK(cudaGetLastError());
}
