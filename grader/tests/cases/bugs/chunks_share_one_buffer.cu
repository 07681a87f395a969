// expect: stream-race
__global__ void twice(int* x) { x[threadIdx.x] *= 2; }
int main() {
    int *d, *host;
    cudaStream_t streams[2];
    cudaMalloc(&d, 128);
    cudaMallocHost(&host, 256);
    memset(host, 1, 256);
    for (int c = 0; c < 2; ++c) {
        cudaStreamCreate(&streams[c]);
        cudaMemcpyAsync(d, host + 32 * c, 128, cudaMemcpyHostToDevice, streams[c]);  // <-- here
        twice<<<1, 32, 0, streams[c]>>>(d);
    }
    cudaFreeHost(host);
    return cudaFree(d);
}
