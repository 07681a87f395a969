#include <cstdio>

__global__ void addTen(int* x, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] += 10;
}

int main() {
    const int n = 1000;
    int* x;
    cudaMallocManaged(&x, n * sizeof(int));
    for (int i = 0; i < n; i++) x[i] = i;
    addTen<<<4, 256>>>(x, n);
    cudaDeviceSynchronize();
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (x[i] != i + 10) wrong++;
    cudaFree(x);
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
