// expect: check "blocks count their own bytes in private copies"
// A block counts too few bytes to pay for its copy.
#include "histogram.h"

__global__ void histogram_kernel(int n, const unsigned char* in, unsigned* counts) {
    __shared__ unsigned copy[bins];
    copy[threadIdx.x] = 0;
    __syncthreads();
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(&copy[in[i]], 1u);
    __syncthreads();
    atomicAdd(&counts[threadIdx.x], copy[threadIdx.x]);
}

void histogram(int n, const unsigned char* in, unsigned* counts) {
    cudaMemset(counts, 0, bins * sizeof(unsigned));
    histogram_kernel<<<(n - 1) / bins + 1, bins>>>(n, in, counts);
}
