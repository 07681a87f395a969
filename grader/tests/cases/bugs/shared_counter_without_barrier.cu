// expect: shared-race
__global__ void count(int* out) {
    __shared__ int total;
    if (threadIdx.x == 0) total = 0;  // <-- here
    atomicAdd(&total, 1);             // <-- here
    __syncthreads();
    *out = total;
}
int main() {
    int* d;
    cudaMalloc(&d, 4);
    count<<<1, 64>>>(d);
    return cudaFree(d);
}
