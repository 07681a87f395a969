// expect: check "an array may be far longer than the grid"
// The second launch reads only the first 1,024 sums.
#include "reduce_shuffle.h"

constexpr int threads = 1024;
constexpr int tile = 8 * threads;

__device__ float block_sums[(1 << 28) / tile];

__device__ float warp_sum(float value) {
    for (int bit = 1; bit < 32; bit *= 2) value += __shfl_xor_sync(0xffffffff, value, bit);
    return value;
}

__global__ void sum_tiles(int n, int each, const float* in, float* out) {
    __shared__ float warp_sums[32];
    float sum = 0;
    for (int k = 0; k < each; ++k) {
        const int i = blockIdx.x * tile + k * threads + threadIdx.x;
        if (i < n) sum += in[i];
    }
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0) warp_sums[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x < 32) sum = warp_sum(warp_sums[threadIdx.x]);
    if (threadIdx.x == 0) out[blockIdx.x] = sum;
}

void reduce_sum(int n, const float* in, float* out) {
    void* sums = nullptr;
    cudaGetSymbolAddress(&sums, block_sums);
    const int blocks = (n - 1) / tile + 1;
    sum_tiles<<<blocks, threads>>>(n, tile / threads, in, static_cast<float*>(sums));
    sum_tiles<<<1, threads>>>(blocks, 1, static_cast<float*>(sums), out);
}
