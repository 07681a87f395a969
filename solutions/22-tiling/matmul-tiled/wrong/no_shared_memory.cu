// expect: check "what is read from global memory is used many times"
// Few enough reads, but there are no tiles.
#include "matmul_tiled.h"

#include "cuda_check.h"

constexpr int tile = 64;

__global__ void matmul_kernel(int m, int n, int k, const float* a, const float* b,
                              float* c) {
    constexpr int patch = 8;
    const int top = (blockIdx.y * blockDim.y + threadIdx.y) * patch;
    const int left = blockIdx.x * blockDim.x * patch + threadIdx.x;
    float sums[patch][patch] = {};
    for (int i = 0; i < k; ++i) {
        float from_b[patch];
        for (int s = 0; s < patch; ++s)
            from_b[s] = left + 8 * s < n ? b[i * n + left + 8 * s] : 0;
        for (int r = 0; r < patch; ++r) {
            const float from_a = top + r < m ? a[(top + r) * k + i] : 0;
            for (int s = 0; s < patch; ++s) sums[r][s] += from_a * from_b[s];
        }
    }
    for (int r = 0; r < patch; ++r) {
        for (int s = 0; s < patch; ++s) {
            if (top + r < m && left + 8 * s < n)
                c[(top + r) * n + left + 8 * s] = sums[r][s];
        }
    }
}

void matmul(int m, int n, int k, const float* a, const float* b, float* c) {
    const dim3 block(8, 8);
    const dim3 grid((n + tile - 1) / tile, (m + tile - 1) / tile);
    matmul_kernel<<<grid, block>>>(m, n, k, a, b, c);
    CUDA_CHECK(cudaGetLastError());
}
