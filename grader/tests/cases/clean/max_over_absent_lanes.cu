#include <cuda_runtime.h>
#include <cstdio>

__global__ void rowMax(float* out) {
    float best = -5.0f - threadIdx.x;
    unsigned mask = (1u << blockDim.x) - 1;
    for (int step = 8; step > 0; step /= 2) {
        float other = __shfl_down_sync(mask, best, step);
        if (threadIdx.x + step < blockDim.x) best = fmaxf(best, other);
    }
    if (threadIdx.x == 0) *out = best;
}

int main() {
    float out, *d_out;
    cudaMalloc(&d_out, sizeof out);
    rowMax<<<1, 11>>>(d_out);
    cudaMemcpy(&out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);
    int wrong = out != -5.0f;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
