// expect: uninitialized-read
__global__ void total(const int* in, int* out, int n) {
    if (threadIdx.x >= n) return;
    int v = in[threadIdx.x];
    for (int gap = 16; gap > 0; gap /= 2) v += __shfl_down_sync(0xffffffff, v, gap);  // <-- here
    if (threadIdx.x == 0) *out = v;                                                   // <-- here
}
int main() {
    int* d;
    cudaMalloc(&d, 256);
    cudaMemset(d, 0, 256);
    total<<<1, 32>>>(d, d + 40, 20);
    return cudaFree(d);
}
