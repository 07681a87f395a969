#include <cooperative_groups.h>
#include <cstdio>

namespace cg = cooperative_groups;

template <unsigned Size>
__device__ int tileSum(cg::thread_block_tile<Size> tile, int value) {
    for (unsigned d = tile.size() / 2; d > 0; d /= 2) value += tile.shfl_down(value, d);
    return value;
}

__global__ void blockSums(int* out) {
    __shared__ int perTile[8];
    __shared__ int total;
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<16> tile = cg::tiled_partition<16>(block);
    int sum = tileSum<16>(tile, block.group_index().x * block.size() + block.thread_rank());
    if (tile.thread_rank() == 0) perTile[tile.meta_group_rank()] = sum;
    block.sync();
    if (block.thread_rank() == 0) {
        total = 0;
        for (int k = 0; k < 8; k++) total += perTile[k];
    }
    cg::sync(block);
    if (block.thread_rank() == block.size() - 1) out[blockIdx.x] = total;
}

int main() {
    int out[3] = {}, *d_out;
    cudaMalloc(&d_out, sizeof(out));
    blockSums<<<3, 128>>>(d_out);
    cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost);
    cudaFree(d_out);
    int wrong = 0;
    for (int i = 0; i < 3; i++)
        if (out[i] != i * 128 * 128 + 8128) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
