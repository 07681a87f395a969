#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

const int size = 20000;
__device__ int table[size];

__global__ void lookUp(int* out) { out[threadIdx.x] = table[threadIdx.x * 600]; }

int main() {
    std::vector<int> values(size);
    for (int i = 0; i < size; i++) values[i] = i;
    cudaMemcpyToSymbol(table, values.data(), size * sizeof(int));
    int out[32], *d_out;
    cudaMalloc(&d_out, sizeof out);
    lookUp<<<1, 32>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);
    int wrong = 0;
    for (int i = 0; i < 32; i++) wrong += out[i] != 600 * i;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
