// expect: missing-sync
int main() {
    int *d, *host;
    cudaStream_t a, b;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaMalloc(&d, 128);
    cudaMallocHost(&host, 128);
    cudaMemsetAsync(d, 0, 128, a);
    cudaMemcpyAsync(host, d, 128, cudaMemcpyDeviceToHost, a);
    cudaStreamSynchronize(b);
    return host[0];  // <-- here
}
