#include "cuda_check.h"
#include "saxpy.h"

constexpr int threads_per_block = 256;

__global__ void saxpy_kernel(int n, float a, const float* x, float* y) {
    // @solution
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] = a * x[i] + y[i];
    }
    // @starter
    // // TODO: work out which element is this thread's, and update it.
    // @end
}

void saxpy(int n, float a, const float* x, float* y) {
    // @solution
    const int blocks = (n + threads_per_block - 1) / threads_per_block;
    saxpy_kernel<<<blocks, threads_per_block>>>(n, a, x, y);
    // @starter
    // // TODO: launch saxpy_kernel with enough blocks for all n elements.
    // @end
    CUDA_CHECK(cudaGetLastError());
}
