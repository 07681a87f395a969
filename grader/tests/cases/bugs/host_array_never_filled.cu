// expect: uninitialized-read
__global__ void twice(int* x) {
    x[threadIdx.x] *= 2;  // <-- here
}
int main() {
    int *d, host[8];
    cudaMalloc(&d, 32);
    cudaMemcpy(d, host, 32, cudaMemcpyHostToDevice);
    twice<<<1, 8>>>(d);
    return cudaFree(d);
}
