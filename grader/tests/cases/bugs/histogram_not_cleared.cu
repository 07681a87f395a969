// expect: uninitialized-read
__global__ void count(int* out) {
    __shared__ int bins[8];
    atomicAdd(&bins[threadIdx.x % 8], 1);  // <-- here
    __syncthreads();
    if (threadIdx.x < 8) out[threadIdx.x] = bins[threadIdx.x];
}
int main() {
    int* d;
    cudaMalloc(&d, 32);
    count<<<1, 64>>>(d);
    return cudaFree(d);
}
