// expect: uninitialized-read
#include <cuda_runtime.h>
#include <cstdio>

struct Tally {
    int sum;
    __device__ Tally() : sum(0) {}
};

__global__ void sumRows(int* out) {
    __shared__ Tally tallies[32];  // <-- here
    int t = threadIdx.x;
    for (int k = 0; k < 4; k++) tallies[t].sum += t + k;  // <-- here
    __syncthreads();
    out[blockIdx.x * 32 + t] = tallies[31 - t].sum;
}

int main() {
    int out[64], *d_out;
    cudaMalloc(&d_out, sizeof out);
    sumRows<<<2, 32>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);
    int wrong = 0;
    for (int i = 0; i < 64; i++) wrong += out[i] != 4 * (31 - i % 32) + 6;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
