// expect: check "what is read from shared memory feeds several results"
// Only the tile of b has conflicts: its reads take 16 passes each.
#include "matmul_registers.h"

constexpr int side = 16;
constexpr int patch = 4;
constexpr int tile = side * patch;
constexpr int depth = 16;

__global__ void matmul_kernel(int m, int n, int k, const float* a, const float* b,
                              float* c) {
    __shared__ float a_tile[tile][depth];
    __shared__ float b_tile[tile][depth];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int top = blockIdx.y * tile;
    const int left = blockIdx.x * tile;

    float sums[patch][patch] = {};
    for (int start = 0; start < k; start += depth) {
        for (int i = y * side + x; i < tile * depth; i += side * side) {
            const int a_row = top + i / depth;
            const int a_col = start + i % depth;
            const int b_row = start + i / tile;
            const int b_col = left + i % tile;
            a_tile[i / depth][i % depth] =
                a_row < m && a_col < k ? a[a_row * k + a_col] : 0.0f;
            b_tile[i % tile][i / tile] =
                b_row < k && b_col < n ? b[b_row * n + b_col] : 0.0f;
        }
        __syncthreads();
        for (int i = 0; i < depth; ++i) {
            float from_a[patch];
            float from_b[patch];
            for (int r = 0; r < patch; ++r) from_a[r] = a_tile[y + side * r][i];
            for (int s = 0; s < patch; ++s) from_b[s] = b_tile[x * patch + s][i];
            for (int r = 0; r < patch; ++r) {
                for (int s = 0; s < patch; ++s) sums[r][s] += from_a[r] * from_b[s];
            }
        }
        __syncthreads();
    }
    for (int r = 0; r < patch; ++r) {
        for (int s = 0; s < patch; ++s) {
            const int row = top + y + side * r;
            const int col = left + x * patch + s;
            if (row < m && col < n) c[row * n + col] = sums[r][s];
        }
    }
}

void matmul(int m, int n, int k, const float* a, const float* b, float* c) {
    const dim3 grid((n + tile - 1) / tile, (m + tile - 1) / tile);
    matmul_kernel<<<grid, dim3(side, side)>>>(m, n, k, a, b, c);
}
