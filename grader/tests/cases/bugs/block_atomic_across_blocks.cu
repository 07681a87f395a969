// expect: global-race
#include <cuda_runtime.h>
#include <cstdio>

__global__ void countOdd(int n, int* count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && i % 2) atomicAdd_block(count, 1);  // <-- here
}

int main() {
    int count = 0, *d_count;
    cudaMalloc(&d_count, sizeof count);
    cudaMemset(d_count, 0, sizeof count);
    countOdd<<<8, 64>>>(500, d_count);
    cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost);
    cudaFree(d_count);
    int wrong = count != 250;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
