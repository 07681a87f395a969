#include <cuda_runtime.h>
#include <cstdio>

__global__ void addThenScale(const int* in, int* out) {
    int i = threadIdx.x;
    out[i] = in[i] + 1;
    out[i] = in[i] * 2;
}

int main() {
    int data[32], *d_data;
    for (int i = 0; i < 32; i++) data[i] = i;
    cudaMalloc(&d_data, sizeof data);
    cudaMemcpy(d_data, data, sizeof data, cudaMemcpyHostToDevice);
    addThenScale<<<1, 32>>>(d_data, d_data);
    cudaMemcpy(data, d_data, sizeof data, cudaMemcpyDeviceToHost);
    cudaFree(d_data);
    int wrong = 0;
    for (int i = 0; i < 32; i++) wrong += data[i] != 2 * (i + 1);
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
