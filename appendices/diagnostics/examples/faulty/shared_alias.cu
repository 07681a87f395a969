#include <cstdio>

#include "cuda_check.h"

// @begin main
__global__ void daily_range() {
    extern __shared__ int highs[];
    extern __shared__ int lows[];
    highs[threadIdx.x] = 21;
    lows[threadIdx.x] = 9;
    __syncthreads();
    if (threadIdx.x == 0) printf("a range of %d degrees\n", highs[0] - lows[0]);
}
// @end main

int main() {
    constexpr int days = 7;
    daily_range<<<1, days, 2 * days * sizeof(int)>>>();
    CUDA_CHECK(cudaDeviceSynchronize());
    return 0;
}
