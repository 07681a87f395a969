#include <cuda_runtime.h>
#include <cstdio>

__global__ void mirroredDifference(int* out) {
    extern __shared__ int highs[];
    int* lows = highs + blockDim.x;
    int t = threadIdx.x, other = blockDim.x - 1 - t;
    highs[t] = 10 * t;
    lows[t] = t;
    __syncthreads();
    out[t] = highs[other] - lows[other];
}

int main() {
    const int n = 64;
    int out[n], *d_out;
    cudaMalloc(&d_out, sizeof out);
    mirroredDifference<<<1, n, 2 * n * sizeof(int)>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);
    int wrong = 0;
    for (int i = 0; i < n; i++) wrong += out[i] != 9 * (n - 1 - i);
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
