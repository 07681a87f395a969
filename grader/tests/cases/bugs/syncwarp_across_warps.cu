// expect: shared-race
__global__ void mirror(int* out) {
    __shared__ int s[64];
    s[threadIdx.x] = threadIdx.x;  // <-- here
    __syncwarp();
    out[threadIdx.x] = s[63 - threadIdx.x];  // <-- here
}
int main() {
    int* d;
    cudaMalloc(&d, 256);
    mirror<<<1, 64>>>(d);
    return cudaFree(d);
}
