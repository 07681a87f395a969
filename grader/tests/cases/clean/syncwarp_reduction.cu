__global__ void reduce(int* out) {
    __shared__ int s[64];
    const int t = threadIdx.x;
    s[t] = t;
    __syncthreads();
    if (t >= 32) return;
    int v = s[t];
    for (int gap = 32; gap > 0; gap /= 2) {
        v += s[t + gap];
        __syncwarp();
        s[t] = v;
        __syncwarp();
    }
    int told;  // only lane 0 has a value to pass
    if (t == 0) told = v;
    told = __shfl_sync(0xffffffff, told, 0);
    out[t] = told;
}
int main() {
    int *d, host[32];
    cudaMalloc(&d, sizeof host);
    reduce<<<1, 64>>>(d);
    cudaMemcpy(host, d, sizeof host, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return host[31] != 2016;
}
