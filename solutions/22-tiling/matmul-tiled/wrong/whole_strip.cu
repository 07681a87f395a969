// expect: invalid-launch
// Whole strips of a and b do not fit in shared memory once k passes 768.
#include "matmul_tiled.h"

#include "cuda_check.h"

constexpr int tile = 8;

__global__ void matmul_kernel(int m, int n, int k, const float* a, const float* b,
                              float* c) {
    extern __shared__ float strips[];
    float* a_strip = strips;
    float* b_strip = strips + tile * k;

    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int col = blockIdx.x * tile + x;
    const int row = blockIdx.y * tile + y;

    for (int i = x; i < k; i += tile) a_strip[y * k + i] = row < m ? a[row * k + i] : 0;
    for (int i = y; i < k; i += tile)
        b_strip[i * tile + x] = col < n ? b[i * n + col] : 0;
    __syncthreads();

    float sum = 0.0f;
    for (int i = 0; i < k; ++i) sum += a_strip[y * k + i] * b_strip[i * tile + x];
    if (row < m && col < n) c[row * n + col] = sum;
}

void matmul(int m, int n, int k, const float* a, const float* b, float* c) {
    const dim3 block(tile, tile);
    const dim3 grid((n + tile - 1) / tile, (m + tile - 1) / tile);
    matmul_kernel<<<grid, block, sizeof(float) * 2 * tile * k>>>(m, n, k, a, b, c);
    CUDA_CHECK(cudaGetLastError());
}
