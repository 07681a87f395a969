#include <cstdio>

__global__ void quarters(float* out) { out[threadIdx.x] = threadIdx.x * 0.25f; }

int main() {
    const int n = 128;
    float *h_out, *d_out;
    cudaMallocHost(&h_out, n * sizeof(float));
    cudaMalloc(&d_out, n * sizeof(float));
    quarters<<<1, n>>>(d_out);
    cudaMemcpy(h_out, d_out, n * sizeof(float), cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (h_out[i] != i * 0.25f) wrong++;
    cudaFree(d_out);
    cudaFreeHost(h_out);
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
