// expect: undefined-behavior
#include <cuda_runtime.h>
#include <cstdio>

__global__ void countEven(int lanes, int* out) {
    unsigned wanted = (1u << lanes) - 1;  // <-- here
    unsigned even = __ballot_sync(0xffffffff, threadIdx.x % 2 == 0);
    if (threadIdx.x == 0) *out = __popc(even & wanted);
}

int main() {
    int out, *d_out;
    cudaMalloc(&d_out, sizeof out);
    countEven<<<1, 32>>>(32, d_out);
    cudaMemcpy(&out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);
    int wrong = out != 16;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
