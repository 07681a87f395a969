// expect: shared-race
__global__ void count(int* out) {
    __shared__ int bins[4];
    if (threadIdx.x < 4) bins[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&bins[threadIdx.x % 4], 1);                                   // <-- here
    if (threadIdx.x >= 60) out[threadIdx.x - 60] = bins[threadIdx.x - 60];  // <-- here
}
int main() {
    int* d;
    cudaMalloc(&d, 16);
    count<<<1, 64>>>(d);
    return cudaFree(d);
}
