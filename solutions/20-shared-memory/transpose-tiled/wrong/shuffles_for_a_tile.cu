// expect: check "both the reads and the writes use whole sectors"
// Coalesced, but not through shared memory.
#include "cuda_check.h"
#include "transpose_tiled.h"

constexpr int tile_size = 32;
constexpr int block_rows = 1;

__global__ void transpose_kernel(int rows, int cols, const float* in, float* out) {
    // The tile's top left corner in `in`.
    const int top = blockIdx.y * tile_size;
    const int left = blockIdx.x * tile_size;
    const int x = threadIdx.x;

    // Each warp turns its 32 x 32 square over in registers.
    float column[tile_size];
    for (int y = 0; y < tile_size; ++y) {
        column[y] = top + y < rows && left + x < cols ? in[(top + y) * cols + left + x] : 0;
    }
    float row[tile_size];
    for (int k = 0; k < tile_size; ++k) row[x ^ k] = __shfl_xor_sync(~0u, column[x ^ k], k);
    for (int y = 0; y < tile_size; ++y) {
        if (left + y < cols && top + x < rows) out[(left + y) * rows + top + x] = row[y];
    }
}

void transpose(int rows, int cols, const float* in, float* out) {
    const int across = (cols + tile_size - 1) / tile_size;
    const int down = (rows + tile_size - 1) / tile_size;
    const dim3 block(tile_size, block_rows);
    transpose_kernel<<<dim3(across, down), block>>>(rows, cols, in, out);
    CUDA_CHECK(cudaGetLastError());
}
