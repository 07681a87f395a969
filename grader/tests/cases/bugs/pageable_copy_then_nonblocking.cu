// expect: stream-race
#include <cuda_runtime.h>
#include <cstdio>

__global__ void addTen(int* v) {
    v[threadIdx.x] += 10;  // <-- here
}

int main() {
    int data[128], *d_data;
    for (int i = 0; i < 128; i++) data[i] = i;
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaMalloc(&d_data, sizeof data);
    cudaMemcpy(d_data, data, sizeof data, cudaMemcpyHostToDevice);  // <-- here
    addTen<<<1, 128, 0, stream>>>(d_data);                          // <-- here
    cudaStreamSynchronize(stream);
    cudaMemcpy(data, d_data, sizeof data, cudaMemcpyDeviceToHost);
    cudaStreamDestroy(stream);
    cudaFree(d_data);
    int wrong = 0;
    for (int i = 0; i < 128; i++) wrong += data[i] != i + 10;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
