struct Lock {
    int* state;
    __device__ void take() {
        while (atomicCAS(state, 0, 1) != 0) {
        }
        __threadfence();
    }
    __device__ void give() {
        __threadfence();
        atomicExch(state, 0);
    }
};
__global__ void count(Lock lock, int* total) {
    lock.take();
    for (int k = 0; k < 300; ++k) *total += 1;
    lock.give();
}
int main() {
    int *d, total = 0;
    cudaMalloc((void**)&d, 8);
    cudaMemset(d, 0, 8);
    count<<<3, 40>>>(Lock{d}, d + 1);
    cudaMemcpy(&total, d + 1, 4, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return total != 36000;
}
