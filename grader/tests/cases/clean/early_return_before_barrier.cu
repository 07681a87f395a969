#include <cstdio>

__global__ void reverseEachBlock(int* data, int n) {
    __shared__ int stage[64];
    int first = blockIdx.x * blockDim.x, t = threadIdx.x;
    if (first + t >= n) return;
    int live = min((int)blockDim.x, n - first);
    stage[t] = data[first + t];
    __syncthreads();
    data[first + t] = stage[live - 1 - t];
}

int main() {
    const int n = 84;
    int data[n], *d_data;
    for (int i = 0; i < n; i++) data[i] = i;
    cudaMalloc(&d_data, sizeof(data));
    cudaMemcpy(d_data, data, sizeof(data), cudaMemcpyHostToDevice);
    reverseEachBlock<<<3, 64>>>(d_data, n);
    cudaMemcpy(data, d_data, sizeof(data), cudaMemcpyDeviceToHost);
    cudaFree(d_data);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (data[i] != (i < 64 ? 63 - i : 64 + n - 1 - i)) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
