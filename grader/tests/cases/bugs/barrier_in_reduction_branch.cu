// expect: barrier-divergence
__global__ void total(int* out) {
    __shared__ int s[64];
    s[threadIdx.x] = 1;
    __syncthreads();
    for (int gap = 32; gap; gap /= 2) {
        if (threadIdx.x < gap) {
            s[threadIdx.x] += s[threadIdx.x + gap];
            __syncthreads();  // <-- here
        }
    }
    if (threadIdx.x == 0) *out = s[0];
}
int main() {
    int* d;
    cudaMalloc(&d, 4);
    total<<<1, 64>>>(d);
    return cudaFree(d);
}
