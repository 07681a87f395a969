// expect: check "the work is spread over many threads and blocks"
#include "saxpy.h"

__global__ void saxpy_kernel(int n, float a, const float* x, float* y) {
    for (int i = 0; i < n; ++i) y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float* x, float* y) {
    saxpy_kernel<<<1, 1>>>(n, a, x, y);
}
