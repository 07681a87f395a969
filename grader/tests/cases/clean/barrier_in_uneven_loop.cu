#include <cstdio>

__global__ void sumOfIndices(int* total, int n) {
    __shared__ int part[64];
    int t = threadIdx.x;
    part[t] = 0;
    for (int i = t; i < n; i += blockDim.x) {
        part[t] += i;
    }
    __syncthreads();
    if (t == 0) {
        int sum = 0;
        for (int k = 0; k < 64; k++) sum += part[k];
        *total = sum;
    }
}

int main() {
    int total = 0;
    int* d_total;
    cudaMalloc(&d_total, sizeof(int));
    sumOfIndices<<<1, 64>>>(d_total, 200);
    cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(d_total);
    printf("total = %d\n", total);
    return total == 19900 ? 0 : 1;
}
