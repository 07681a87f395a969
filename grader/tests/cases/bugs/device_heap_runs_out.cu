// expect: out-of-bounds
#include <cuda_runtime.h>
#include <cstdio>

__global__ void reserve(int** lists) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    lists[i] = (int*)malloc(64 * 1024);  // <-- here
    lists[i][0] = i;                     // <-- here
}

__global__ void release(int** lists, int* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = lists[i][0];
    free(lists[i]);
}

int main() {
    int out[256] = {}, *d_out, **d_lists;
    cudaMalloc(&d_out, sizeof out);
    cudaMalloc(&d_lists, 256 * sizeof(int*));
    reserve<<<4, 64>>>(d_lists);
    release<<<4, 64>>>(d_lists, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);
    cudaFree(d_lists);
    int wrong = 0;
    for (int i = 0; i < 256; i++) wrong += out[i] != i;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
