// expect: stream-race
__global__ void fill(int* out) { out[threadIdx.x] = threadIdx.x; }
int main() {
    int *d, host[32];
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaMalloc(&d, sizeof host);
    fill<<<1, 32, 0, stream>>>(d);
    cudaMemcpy(host, d, sizeof host, cudaMemcpyDeviceToHost);  // <-- here
    return cudaFree(d);
}
