// expect: check "blocks count their own bytes in private copies"
// On a long input, neighbouring threads read far apart.
#include "histogram.h"

__global__ void histogram_kernel(int n, const unsigned char* in, unsigned* counts) {
    __shared__ unsigned copy[bins];
    copy[threadIdx.x] = 0;
    __syncthreads();
    const int each = (n - 1) / (gridDim.x * blockDim.x) + 1;
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * each;
    for (int i = first; i < min(first + each, n); ++i) atomicAdd(&copy[in[i]], 1u);
    __syncthreads();
    atomicAdd(&counts[threadIdx.x], copy[threadIdx.x]);
}

void histogram(int n, const unsigned char* in, unsigned* counts) {
    cudaMemset(counts, 0, bins * sizeof(unsigned));
    histogram_kernel<<<32, bins>>>(n, in, counts);
}
