// expect: barrier-divergence
#include <cstdio>

__global__ void swapPairs(int* data, int n) {
    __shared__ int stage[64];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    if (i < n) {
        stage[t] = data[i];
        __syncthreads();  // <-- here
        data[i] = stage[t ^ 1];
    }
}

int main() {
    const int n = 100;
    int data[n];
    for (int i = 0; i < n; i++) data[i] = i;
    int* d_data;
    cudaMalloc(&d_data, sizeof(data));
    cudaMemcpy(d_data, data, sizeof(data), cudaMemcpyHostToDevice);
    swapPairs<<<2, 64>>>(d_data, n);
    cudaMemcpy(data, d_data, sizeof(data), cudaMemcpyDeviceToHost);
    cudaFree(d_data);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (data[i] != (i ^ 1)) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
