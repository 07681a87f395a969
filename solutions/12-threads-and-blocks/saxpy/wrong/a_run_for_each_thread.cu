// expect: check "neighbouring threads take neighbouring elements"
#include "saxpy.h"

__global__ void saxpy_kernel(int n, float a, const float* x, float* y) {
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * 16;
    for (int i = first; i < min(n, first + 16); ++i) y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float* x, float* y) {
    saxpy_kernel<<<n / (16 * 256) + 1, 256>>>(n, a, x, y);
}
