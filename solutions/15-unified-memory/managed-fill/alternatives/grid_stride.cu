#include "cuda_check.h"
#include "managed_fill.h"

__global__ void fill_sequence(int* values, int n, int first, int step) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        values[i] = static_cast<int>(first + 1LL * i * step);
    }
}

int* make_sequence(int n, int first, int step) {
    int* values = nullptr;
    CUDA_CHECK(cudaMallocManaged(&values, n * sizeof(int)));
    fill_sequence<<<8, 128>>>(values, n, first, step);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    return values;
}
