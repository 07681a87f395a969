// expect: check "blocks count their own bytes in private copies"
// Each byte is read once for the lower bins, and again for the upper.
#include "histogram.h"

__global__ void histogram_kernel(int n, const unsigned char* in, unsigned* counts) {
    __shared__ unsigned copy[bins];
    copy[threadIdx.x] = 0;
    __syncthreads();
    for (int half = 0; half < 2; ++half) {
        for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
            const int byte = in[i];
            if (byte / (bins / 2) == half) atomicAdd(&copy[byte], 1u);
        }
    }
    __syncthreads();
    atomicAdd(&counts[threadIdx.x], copy[threadIdx.x]);
}

void histogram(int n, const unsigned char* in, unsigned* counts) {
    cudaMemset(counts, 0, bins * sizeof(unsigned));
    histogram_kernel<<<32, bins>>>(n, in, counts);
}
