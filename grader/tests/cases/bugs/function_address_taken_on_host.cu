// expect: wrong-execution-space
#include <cuda_runtime.h>
#include <cstdio>

typedef int (*Operation)(int);
__device__ int triple(int x) { return 3 * x; }

__global__ void apply(Operation op, int* out) {
    out[threadIdx.x] = op(threadIdx.x);  // <-- here
}

int main() {
    int out[32] = {}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    apply<<<1, 32>>>(triple, d_out);  // <-- here
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);
    int wrong = 0;
    for (int i = 0; i < 32; i++) wrong += out[i] != 3 * i;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
