// expect: global-race
__global__ void sum(volatile int* scratch) {
    scratch[threadIdx.x] = threadIdx.x;
    int total = 0;
    for (int lane = 0; threadIdx.x == 31 && lane < 31; ++lane) total += scratch[lane];  // <-- here
    if (threadIdx.x == 31) scratch[32] = total;
}

int main() {
    int* scratch = nullptr;
    cudaMalloc(&scratch, 33 * sizeof(int));
    sum<<<1, 32>>>(scratch);
    cudaFree(scratch);
}
