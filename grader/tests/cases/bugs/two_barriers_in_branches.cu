// expect: barrier-divergence
__device__ void wait() {
    __syncthreads();  // <-- here
}
__global__ void split(int* out) {
    if (threadIdx.x < 32) {
        wait();
        *out = 1;
    } else {
        wait();
    }
}
int main() {
    int* d;
    cudaMalloc(&d, 4);
    split<<<1, 64>>>(d);
    return cudaFree(d);
}
