__device__ unsigned finished = 0;
__global__ void sum(const int* in, volatile int* partial, int* out) {
    __shared__ int part[64];
    __shared__ bool last;
    part[threadIdx.x] = in[blockIdx.x * 64 + threadIdx.x];
    for (int gap = 32; gap > 0; gap >>= 1) {
        __syncthreads();
        if (threadIdx.x < gap) part[threadIdx.x] += part[threadIdx.x + gap];
    }
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = part[0];
        __threadfence();
        last = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (last && threadIdx.x == 1) {
        int total = 0;
        for (int b = 0; b < gridDim.x; ++b) total += const_cast<int*>(partial)[b];
        *out = total;
        finished = 0;
    }
}
int main() {
    int in[640], total = 0, *d;
    for (int i = 0; i < 640; ++i) in[i] = i;
    cudaMalloc(&d, 4096);
    cudaMemcpy(d, in, sizeof in, cudaMemcpyHostToDevice);
    for (int round = 0; round < 2; ++round) sum<<<10, 64>>>(d, d + 640, d + 700);
    cudaMemcpy(&total, d + 700, 4, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return total != 639 * 320;
}
