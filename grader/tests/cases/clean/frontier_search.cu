__global__ void expand(const int* in, int count, int* out, int* out_count, int* level, int depth, int n) {
    __shared__ int found[128], size, start;
    if (!threadIdx.x) size = 0;
    __syncthreads();
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        for (int next = 2 * in[i] + 1; next <= 2 * in[i] + 3 && next < n; ++next)
            if (atomicCAS(&level[next], -1, depth) == -1) found[atomicAdd(&size, 1)] = next;
    __syncthreads();
    if (!threadIdx.x) start = atomicAdd(out_count, size);
    __syncthreads();
    for (int k = threadIdx.x; k < size; k += blockDim.x) out[start + k] = found[k];
}
int main() {
    const int n = 500;
    int *queues[2], *level, *size, count = 1, seen = 0;
    for (int*& queue : queues) cudaMalloc(&queue, n * 4);
    cudaMalloc(&level, n * 4);
    cudaMalloc(&size, 4);
    cudaMemset(level, 0xFF, n * 4);
    cudaMemset(queues[0], 0, 4);
    for (int depth = 0; count > 0 && depth < 20; ++depth) {
        seen += count;
        cudaMemsetAsync(size, 0, 4);
        expand<<<(count + 31) / 32, 32>>>(queues[depth % 2], count, queues[1 - depth % 2], size, level, depth, n);
        cudaMemcpyAsync(&count, size, 4, cudaMemcpyDeviceToHost);
        cudaStreamSynchronize(0);
    }
    for (int* p : {queues[0], queues[1], level, size}) cudaFree(p);
    return seen != n;
}
