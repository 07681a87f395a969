#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

__global__ void sum(const int* padded, int n, int* out) {
    int tile[4], total = 0;
    for (int k = 0; k < 4; k++) tile[k] = padded[4 * threadIdx.x + k];
    for (int k = 0; k < 4; k++)
        if (4 * threadIdx.x + k < n) total += tile[k];
    atomicAdd(out, total);
}

int main() {
    const int n = 125;
    std::vector<int> ones(n, 1);
    int out, *d_padded, *d_out;
    cudaMalloc(&d_padded, 128 * sizeof(int));
    cudaMalloc(&d_out, sizeof out);
    cudaMemset(d_out, 0, sizeof out);
    cudaMemcpy(d_padded, ones.data(), n * sizeof(int), cudaMemcpyHostToDevice);
    sum<<<1, 32>>>(d_padded, n, d_out);
    cudaMemcpy(&out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_padded);
    cudaFree(d_out);
    int wrong = out != n;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
