// expect: check "it is far faster than a single block"
#include "saxpy.h"

__global__ void saxpy_kernel(int n, float a, const float* x, float* y) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float* x, float* y) {
    saxpy_kernel<<<1, 1024>>>(n, a, x, y);
}
