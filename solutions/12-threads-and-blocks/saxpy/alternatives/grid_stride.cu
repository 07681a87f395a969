#include "saxpy.h"

__global__ void saxpy_kernel(int n, float a, const float* x, float* y) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        y[i] = fmaf(a, x[i], y[i]);
    }
}

void saxpy(int n, float a, const float* x, float* y) {
    int sms = 0;
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    saxpy_kernel<<<sms * 4, 128>>>(n, a, x, y);
    cudaDeviceSynchronize();
}
