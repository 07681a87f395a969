#include "cuda_check.h"
#include "saxpy.h"

constexpr int threads_per_block = 256;

__global__ void saxpy_kernel(int n, float a, const float* x, float* y) {
    // TODO: work out which element is this thread's, and update it.
}

void saxpy(int n, float a, const float* x, float* y) {
    // TODO: launch saxpy_kernel with enough blocks for all n elements.
    CUDA_CHECK(cudaGetLastError());
}
