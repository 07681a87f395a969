#include "cuda_check.h"
#include "managed_fill.h"

constexpr int threads_per_block = 256;

// @solution
__global__ void fill_sequence(int* values, int n, int first, int step) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        const long long distance = static_cast<long long>(i) * step;
        values[i] = static_cast<int>(first + distance);
    }
}
// @starter
// // TODO: write a kernel that fills the array.
// @end

int* make_sequence(int n, int first, int step) {
    int* values = nullptr;
    // @solution
    CUDA_CHECK(cudaMallocManaged(&values, n * sizeof(int)));
    const int blocks = (n + threads_per_block - 1) / threads_per_block;
    fill_sequence<<<blocks, threads_per_block>>>(values, n, first, step);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    // @starter
    // // TODO: allocate managed memory, fill it on the device, and make it safe to read.
    // @end
    return values;
}
