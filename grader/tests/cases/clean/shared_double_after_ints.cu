#include <cstdio>

__global__ void weigh(double* out, int n) {
    extern __shared__ __align__(8) unsigned char pool[];
    double* weights = (double*)pool;
    int* counts = (int*)(weights + n);
    int t = threadIdx.x;
    counts[t] = t;
    weights[t] = 0.5 * t;
    __syncthreads();
    out[t] = counts[n - 1 - t] + weights[n - 1 - t];
}

int main() {
    const int n = 33;
    double out[n] = {};
    double* d_out;
    cudaMalloc(&d_out, sizeof(out));
    weigh<<<1, n, n*(sizeof(int) + sizeof(double))>>>(d_out, n);
    cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost);
    cudaFree(d_out);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (out[i] != 1.5 * (n - 1 - i)) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
