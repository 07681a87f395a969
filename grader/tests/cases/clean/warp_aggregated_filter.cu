__device__ int claim(int* counter) {
    const unsigned active = __activemask();
    const int lane = threadIdx.x % warpSize, leader = __ffs(active) - 1;
    int first;
    if (lane == leader) first = atomicAdd(counter, __popc(active));
    return __shfl_sync(active, first, leader) + __popc(active & ((1u << lane) - 1));
}
__global__ void keep(int* kept, int* count) {
    if (threadIdx.x % 3 == 0) kept[claim(count)] = threadIdx.x;
}
int main() {
    int *d, host[35];
    cudaMalloc(&d, sizeof host);
    cudaMemset(d + 34, 0, 4);
    keep<<<1, 100>>>(d, d + 34);
    cudaMemcpy(host, d, sizeof host, cudaMemcpyDeviceToHost);
    cudaFree(d);
    int sum = 0;
    for (int i = 0; i < 34; ++i) sum += host[i];
    return host[34] != 34 || sum != 1683;
}
