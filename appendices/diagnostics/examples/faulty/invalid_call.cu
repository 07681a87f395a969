#include <cstdio>

#include "cuda_check.h"

__global__ void rest() {}

int main() {
    cudaEvent_t start = nullptr;
    cudaEvent_t stop = nullptr;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    // @begin main
    CUDA_CHECK(cudaEventRecord(start));
    rest<<<1, 1>>>();
    CUDA_CHECK(cudaEventSynchronize(stop));
    float milliseconds = -1;
    cudaEventElapsedTime(&milliseconds, start, stop);
    // @end main
    std::printf("%s\n", milliseconds < 0 ? "no time was measured" : "a time was measured");
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    return 0;
}
