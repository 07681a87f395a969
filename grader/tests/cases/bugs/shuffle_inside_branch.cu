// expect: barrier-divergence
__global__ void half(int* out) {
    int v = threadIdx.x;
    if (v < 16) v += __shfl_down_sync(0xffffffff, v, 8);  // <-- here
    __syncthreads();
    out[threadIdx.x] = v;
}
int main() {
    int* d;
    cudaMalloc(&d, 128);
    half<<<1, 32>>>(d);
    return cudaFree(d);
}
