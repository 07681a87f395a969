#include <cstdio>

__global__ void square(int* work) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    work[i] = i * i;
}

__global__ void flip(const int* work, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = work[n - 1 - i];
}

int main() {
    const int n = 256;
    int out[n] = {};
    int *d_work, *d_out;
    cudaMalloc(&d_work, sizeof(out));
    cudaMalloc(&d_out, sizeof(out));
    cudaMemset(d_work, 0, sizeof(out));
    square<<<4, 64>>>(d_work);
    flip<<<4, 64>>>(d_work, d_out, n);
    cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost);
    cudaFree(d_work);
    cudaFree(d_out);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (out[i] != (n - 1 - i) * (n - 1 - i)) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
