// expect: shared-race
__global__ void swap(int* out) {
    __shared__ int s[32];
    s[threadIdx.x] = threadIdx.x;  // <-- here
    const int other = __shfl_xor_sync(0xffffffff, (int)threadIdx.x, 1);
    out[threadIdx.x] = s[other];  // <-- here
}
int main() {
    int* d;
    cudaMalloc(&d, 128);
    swap<<<1, 32>>>(d);
    return cudaFree(d);
}
