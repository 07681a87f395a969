#include <cstdio>

__global__ void countMultiples(int* count, int n, int k) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && i % k == 0) atomicAdd(count, 1);
}

int main() {
    int count = 0;
    int* d_count;
    cudaMalloc(&d_count, sizeof(int));
    cudaMemset(d_count, 0, sizeof(int));
    countMultiples<<<4, 256>>>(d_count, 1000, 7);
    cudaMemcpy(&count, d_count, sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(d_count);
    printf("count = %d\n", count);
    return count == 143 ? 0 : 1;
}
