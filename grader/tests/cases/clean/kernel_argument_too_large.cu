#include <cuda_runtime.h>
#include <cstdio>

struct Table {
    int entries[10000];
};

__global__ void lookUp(const Table* table, int* out) { out[threadIdx.x] = table->entries[threadIdx.x * 300]; }

int main() {
    static Table table;
    for (int i = 0; i < 10000; i++) table.entries[i] = i;
    int out[32], *d_out;
    cudaMalloc(&d_out, sizeof out);
    Table* d_table;
    cudaMalloc(&d_table, sizeof table);
    cudaMemcpy(d_table, &table, sizeof table, cudaMemcpyHostToDevice);
    lookUp<<<1, 32>>>(d_table, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_table);
    cudaFree(d_out);
    int wrong = 0;
    for (int i = 0; i < 32; i++) wrong += out[i] != 300 * i;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
