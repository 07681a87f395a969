// expect: use-after-free
#include <cstdio>

__global__ void oddNumbers(int* out) { out[threadIdx.x] = 2 * threadIdx.x + 1; }

int main() {
    const int n = 96;
    int result[n] = {};
    int* d_out;
    cudaMalloc(&d_out, sizeof(result));
    oddNumbers<<<1, n>>>(d_out);
    cudaDeviceSynchronize();
    cudaFree(d_out);
    cudaMemcpy(result, d_out, sizeof(result), cudaMemcpyDeviceToHost);  // <-- here
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (result[i] != 2 * i + 1) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
