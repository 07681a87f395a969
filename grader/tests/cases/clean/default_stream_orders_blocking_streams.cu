__global__ void add(int* x, int amount) { x[threadIdx.x] += amount; }
int main() {
    int *mapped, *d;
    cudaHostAlloc((void**)&mapped, 128, cudaHostAllocMapped);
    memset(mapped, 0, 128);
    cudaHostGetDevicePointer(&d, mapped, 0);
    cudaStream_t a, b;
    cudaEvent_t done;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaEventCreate(&done);
    add<<<1, 32, 0, a>>>(d, 1);
    add<<<1, 32>>>(d, 10);
    add<<<1, 32, 0, b>>>(d, 100);
    cudaEventRecord(done, 0);
    cudaEventSynchronize(done);
    const int result = mapped[31];
    cudaDeviceReset();
    return result != 111;
}
