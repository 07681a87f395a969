// expect: stream-race
__global__ void fill(int* out) { out[threadIdx.x] = threadIdx.x; }
int main() {
    int *d, *host;
    cudaStream_t a, b;
    cudaEvent_t filled;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaEventCreate(&filled);
    cudaMalloc(&d, 128);
    cudaMallocHost(&host, 128);
    cudaEventRecord(filled, a);
    fill<<<1, 32, 0, a>>>(d);
    cudaStreamWaitEvent(b, filled);
    cudaMemcpyAsync(host, d, 128, cudaMemcpyDeviceToHost, b);  // <-- here
    cudaFreeHost(host);
    return cudaFree(d);
}
