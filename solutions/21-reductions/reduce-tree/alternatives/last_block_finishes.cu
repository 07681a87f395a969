// One launch, in which the last block to finish adds up the blocks' sums. No block waits.
#include <algorithm>

#include "reduce_tree.h"

constexpr int threads = 256;
constexpr int most_blocks = 1024;

__device__ unsigned finished_blocks = 0;
__device__ volatile float block_sums[most_blocks];

__device__ float block_sum(float value) {
    __shared__ float sums[threads];
    const int t = threadIdx.x;
    sums[t] = value;
    __syncthreads();
    for (int half = threads / 2; half > 0; half /= 2) {
        if (t < half) sums[t] += sums[t + half];
        __syncthreads();
    }
    return sums[0];
}

__global__ void sum_kernel(int n, const float* in, float* out) {
    __shared__ bool is_last;
    float sum = 0;
    for (int i = blockIdx.x * threads + threadIdx.x; i < n; i += gridDim.x * threads) sum += in[i];
    sum = block_sum(sum);
    if (threadIdx.x == 0) {
        block_sums[blockIdx.x] = sum;
        __threadfence();
        is_last = atomicInc(&finished_blocks, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (!is_last) return;

    sum = 0;
    for (unsigned b = threadIdx.x; b < gridDim.x; b += threads) sum += block_sums[b];
    sum = block_sum(sum);
    if (threadIdx.x == 0) {
        *out = sum;
        finished_blocks = 0;
    }
}

void reduce_sum(int n, const float* in, float* out) {
    sum_kernel<<<std::min(most_blocks, (n - 1) / threads + 1), threads>>>(n, in, out);
}
