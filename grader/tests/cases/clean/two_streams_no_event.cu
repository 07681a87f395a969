#include <cstdio>

__global__ void produce(int* mid) { mid[threadIdx.x] = threadIdx.x + 1; }

__global__ void consume(const int* mid, int* out) { out[threadIdx.x] = 10 * mid[threadIdx.x]; }

int main() {
    const int n = 128;
    int out[n] = {};
    int *d_mid, *d_out;
    cudaMalloc(&d_mid, sizeof(out));
    cudaMalloc(&d_out, sizeof(out));
    cudaMemset(d_mid, 0, sizeof(out));
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEvent_t ready;
    cudaEventCreate(&ready);
    produce<<<1, n, 0, first>>>(d_mid);
    cudaEventRecord(ready, first);
    cudaStreamWaitEvent(second, ready, 0);
    consume<<<1, n, 0, second>>>(d_mid, d_out);
    cudaDeviceSynchronize();
    cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost);
    cudaEventDestroy(ready);
    cudaStreamDestroy(first);
    cudaStreamDestroy(second);
    cudaFree(d_mid);
    cudaFree(d_out);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (out[i] != 10 * (i + 1)) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
