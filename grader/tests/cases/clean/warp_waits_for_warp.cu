__global__ void hand_over(int* out) {
    __shared__ volatile int ready;
    __shared__ int message;
    if (threadIdx.x == 0) ready = 0;
    __syncthreads();
    if (threadIdx.x == 63) {
        message = 42;
        __threadfence_block();
        ready = 1;
    }
    if (threadIdx.x == 0) {
        while (ready == 0) {
        }
        __threadfence_block();
        *out = message;
    }
}
int main() {
    int *d, got = 0;
    cudaMalloc(&d, 4);
    hand_over<<<1, 64>>>(d);
    cudaMemcpy(&got, d, 4, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return got != 42;
}
