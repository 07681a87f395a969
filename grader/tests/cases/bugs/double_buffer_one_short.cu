// expect: shared-race
__global__ void rotate(int* out) {
    __shared__ int s[2][32];
    s[0][threadIdx.x] = threadIdx.x;
    __syncthreads();
    s[1][threadIdx.x] = s[0][(threadIdx.x + 1) % 32];  // <-- here
    s[0][threadIdx.x] = 99;                            // <-- here
    out[threadIdx.x] = s[1][threadIdx.x];
}
int main() {
    int* d;
    cudaMalloc(&d, 128);
    rotate<<<1, 32>>>(d);
    return cudaFree(d);
}
