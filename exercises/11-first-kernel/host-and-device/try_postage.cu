#include "cuda_check.h"
#include "host_and_device.h"

#ifdef __NVCC__

// With nvcc, a kernel cannot call into another file unless the program is built specially.
void try_postage() {}

#else

// Weak, so that its address is null if the other file keeps it to itself.
[[gnu::weak]] __host__ __device__ int postage(int grams);

__global__ void try_postage_kernel() {
    postage(1);
}

void try_postage() {
    if (postage == nullptr) return;
    postage(1);
    try_postage_kernel<<<1, 1>>>();
    CUDA_CHECK(cudaGetLastError());
}

#endif
