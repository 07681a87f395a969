// A fixed grid, whose blocks each take many tiles.
#include "cuda_check.h"
#include "transpose_tiled.h"

__global__ void transpose_tiles(int rows, int cols, int across, int tiles, const float* in,
                                float* out) {
    __shared__ float tile[32][33];
    const int x = threadIdx.x;
    for (int each = blockIdx.x; each < tiles; each += gridDim.x) {
        const int top = each / across * 32;
        const int left = each % across * 32;
        for (int y = threadIdx.y; y < 32; y += 4) {
            if (top + y < rows && left + x < cols) tile[y][x] = in[(top + y) * cols + left + x];
        }
        __syncthreads();
        for (int y = threadIdx.y; y < 32; y += 4) {
            if (left + y < cols && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
        }
        __syncthreads();
    }
}

void transpose(int rows, int cols, const float* in, float* out) {
    const int across = (cols + 31) / 32;
    const int tiles = across * ((rows + 31) / 32);
    transpose_tiles<<<min(tiles, 1024), dim3(32, 4)>>>(rows, cols, across, tiles, in, out);
    CUDA_CHECK(cudaGetLastError());
}
