// expect: invalid-call
#include <cuda_runtime.h>
#include <cstdio>

__global__ void number(int* out) { out[threadIdx.x] = threadIdx.x; }

int main() {
    int* d_out;
    cudaEvent_t start, stop;
    cudaMalloc(&d_out, 32 * sizeof(int));
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    number<<<1, 32>>>(d_out);
    cudaEventSynchronize(stop);  // <-- here
    float ms = -1;
    cudaEventElapsedTime(&ms, start, stop);  // <-- here
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    cudaFree(d_out);
    int wrong = ms < 0;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
