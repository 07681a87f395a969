// expect: undefined-behavior
#include <cuda_runtime.h>
#include <cstdio>

__global__ void addThenScale(const int* __restrict__ in, int* __restrict__ out) {  // <-- here
    int i = threadIdx.x;
    out[i] = in[i] + 1;  // <-- here
    out[i] = in[i] * 2;  // <-- here
}

int main() {
    int data[32], *d_data;
    for (int i = 0; i < 32; i++) data[i] = i;
    cudaMalloc(&d_data, sizeof data);
    cudaMemcpy(d_data, data, sizeof data, cudaMemcpyHostToDevice);
    addThenScale<<<1, 32>>>(d_data, d_data);  // <-- here
    cudaMemcpy(data, d_data, sizeof data, cudaMemcpyDeviceToHost);
    cudaFree(d_data);
    int wrong = 0;
    for (int i = 0; i < 32; i++) wrong += data[i] != 2 * (i + 1);
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
