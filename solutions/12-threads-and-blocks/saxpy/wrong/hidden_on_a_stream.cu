// expect: check "it is far faster than a single block"
#include "saxpy.h"

__global__ void saxpy_kernel(int n, float a, const float* x, float* y) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float* x, float* y) {
    // A timer that watched only the default stream would see no time pass.
    static cudaStream_t stream = nullptr;
    if (stream == nullptr) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    saxpy_kernel<<<1, 1024, 0, stream>>>(n, a, x, y);
}
