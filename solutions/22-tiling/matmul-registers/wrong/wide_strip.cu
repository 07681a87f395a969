// expect: check "it is faster than one result for each thread"
// A block makes 32 rows of 256 results, and a thread makes eight in a column. Its counts are
// sound, though its tiles overhang the product that is counted, but on a GPU it is slow.
#include "matmul_registers.h"

constexpr int width = 256;
constexpr int height = 32;
constexpr int patch = 8;
constexpr int depth = 4;

__global__ void matmul_kernel(int m, int n, int k, const float* a, const float* b,
                              float* c) {
    __shared__ float a_tile[height][depth];
    __shared__ float b_tile[depth][width];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int top = blockIdx.y * height;
    const int col = blockIdx.x * width + x;

    float sums[patch] = {};
    for (int start = 0; start < k; start += depth) {
        if (y == 0 && x < height * depth) {
            const int a_row = top + x / depth;
            const int a_col = start + x % depth;
            a_tile[x / depth][x % depth] =
                a_row < m && a_col < k ? a[a_row * k + a_col] : 0.0f;
        }
        b_tile[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0.0f;
        __syncthreads();
        for (int i = 0; i < depth; ++i) {
            const float from_b = b_tile[i][x];
            for (int r = 0; r < patch; ++r)
                sums[r] += a_tile[y * patch + r][i] * from_b;
        }
        __syncthreads();
    }
    for (int r = 0; r < patch; ++r) {
        const int row = top + y * patch + r;
        if (row < m && col < n) c[row * n + col] = sums[r];
    }
}

void matmul(int m, int n, int k, const float* a, const float* b, float* c) {
    const dim3 grid((n + width - 1) / width, (m + height - 1) / height);
    matmul_kernel<<<grid, dim3(width, height / patch)>>>(m, n, k, a, b, c);
}
