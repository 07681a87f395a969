#include <cstdio>
#include <vector>

__global__ void doubleAll(int* x, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] *= 2;
}

int main() {
    const int n = 2000;
    std::vector<int> x(n, 21);
    int* d_x;
    cudaMalloc(&d_x, n * sizeof(int));
    cudaMemcpy(d_x, x.data(), n * sizeof(int), cudaMemcpyHostToDevice);
    doubleAll<<<(n + 255) / 256, 256>>>(d_x, n);
    cudaMemcpy(x.data(), d_x, n * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(d_x);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (x[i] != 42) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
