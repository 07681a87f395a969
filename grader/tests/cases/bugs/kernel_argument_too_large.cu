// expect: compile-error
#include <cuda_runtime.h>
#include <cstdio>

struct Table {
    int entries[10000];
};

__global__ void lookUp(Table table, int* out) { out[threadIdx.x] = table.entries[threadIdx.x * 300]; }  // <-- here

int main() {
    static Table table;
    for (int i = 0; i < 10000; i++) table.entries[i] = i;
    int out[32], *d_out;
    cudaMalloc(&d_out, sizeof out);
    lookUp<<<1, 32>>>(table, d_out);  // <-- here
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);
    int wrong = 0;
    for (int i = 0; i < 32; i++) wrong += out[i] != 300 * i;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
