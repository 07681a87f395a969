// expect: shared-race
__device__ void finish(volatile int* s, int t) {
    s[t] += s[t + 32];  // <-- here
    s[t] += s[t + 16];  // <-- here
    s[t] += s[t + 8];   // <-- here
}
__global__ void reduce(int* out) {
    __shared__ int s[64];
    s[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x < 32) finish(s, threadIdx.x);
    if (threadIdx.x == 0) *out = s[0];
}
int main() {
    int* d;
    cudaMalloc(&d, 4);
    reduce<<<1, 64>>>(d);
    return cudaFree(d);
}
