#include <cstdio>

#include "cuda_check.h"

// @begin main
__global__ void report(const float price) {
    printf("one costs %d\n", price);
}
// @end main

int main() {
    report<<<1, 1>>>(2.5f);
    CUDA_CHECK(cudaDeviceSynchronize());
    return 0;
}
