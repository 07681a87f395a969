// expect: invalid-launch
#include <cstdio>

__global__ void subtractFive(int* x, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] -= 5;
}

int main() {
    const int n = 100;
    int x[n];
    for (int i = 0; i < n; i++) x[i] = i;
    int* d_x;
    cudaMalloc(&d_x, sizeof(x));
    cudaMemcpy(d_x, x, sizeof(x), cudaMemcpyHostToDevice);
    int threads = 256;
    int blocks = n / threads;
    subtractFive<<<blocks, threads>>>(d_x, n);  // <-- here
    cudaMemcpy(x, d_x, sizeof(x), cudaMemcpyDeviceToHost);
    cudaFree(d_x);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (x[i] != i - 5) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
