// expect: stream-race
#include <cuda_runtime.h>
#include <cstdio>

__global__ void cubes(int* out) {
    out[threadIdx.x] = threadIdx.x * threadIdx.x * threadIdx.x;  // <-- here
}

int main() {
    cudaStream_t setup, work;
    cudaStreamCreate(&setup);
    cudaStreamCreate(&work);
    int out[40], *d_out;
    cudaMallocAsync(&d_out, sizeof out, setup);  // <-- here
    cubes<<<1, 40, 0, work>>>(d_out);            // <-- here
    cudaDeviceSynchronize();
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFreeAsync(d_out, setup);
    cudaStreamSynchronize(setup);
    cudaStreamDestroy(setup);
    cudaStreamDestroy(work);
    int wrong = 0;
    for (int i = 0; i < 40; i++) wrong += out[i] != i * i * i;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
