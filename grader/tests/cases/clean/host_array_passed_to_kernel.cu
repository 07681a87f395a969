#include <cstdio>
#include <cstdlib>

__global__ void triple(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 3 * in[i];
}

int main() {
    const int n = 500;
    size_t bytes = n * sizeof(int);
    int* h_in = (int*)malloc(bytes);
    int* h_out = (int*)calloc(n, sizeof(int));
    for (int i = 0; i < n; i++) h_in[i] = i;
    int *d_in, *d_out;
    cudaMalloc(&d_in, bytes);
    cudaMalloc(&d_out, bytes);
    cudaMemcpy(d_in, h_in, bytes, cudaMemcpyHostToDevice);
    triple<<<2, 256>>>(d_in, d_out, n);
    cudaMemcpy(h_out, d_out, bytes, cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (h_out[i] != 3 * i) wrong++;
    cudaFree(d_in);
    cudaFree(d_out);
    free(h_in);
    free(h_out);
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
