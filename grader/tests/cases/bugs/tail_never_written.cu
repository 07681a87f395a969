// expect: uninitialized-read
__global__ void fill(int* out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
int main() {
    int *d, *host = new int[100], sum = 0;
    cudaMalloc(&d, 400);
    fill<<<100 / 32, 32>>>(d);
    cudaMemcpy(host, d, 400, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 100; ++i) sum += host[i];  // <-- here
    delete[] host;
    return cudaFree(d);
}
