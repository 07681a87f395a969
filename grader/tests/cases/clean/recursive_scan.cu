__global__ void scan_blocks(long* data, long* totals, int n) {
    extern __shared__ long s[];
    const int t = threadIdx.x, width = 2 * blockDim.x, first = blockIdx.x * width;
    for (int k : {2 * t, 2 * t + 1}) s[k] = first + k < n ? data[first + k] : 0;
    int gap = 1;
    for (int d = width / 2; d > 0; d /= 2, gap *= 2) {
        __syncthreads();
        if (t < d) s[gap * (2 * t + 2) - 1] += s[gap * (2 * t + 1) - 1];
    }
    if (t == 0) {
        totals[blockIdx.x] = s[width - 1];
        s[width - 1] = 0;
    }
    for (int d = 1; d < width; d *= 2) {
        gap /= 2;
        __syncthreads();
        if (t >= d) continue;
        const long kept = s[gap * (2 * t + 1) - 1];
        s[gap * (2 * t + 1) - 1] = s[gap * (2 * t + 2) - 1];
        s[gap * (2 * t + 2) - 1] += kept;
    }
    __syncthreads();
    for (int k : {2 * t, 2 * t + 1})
        if (first + k < n) data[first + k] = s[k];
}
__global__ void add_back(long* data, const long* totals, int n) {
    if (int i = blockIdx.x * 32 + threadIdx.x; i < n) data[i] += totals[blockIdx.x];
}
void scan(long* data, int n) {
    const int blocks = (n + 31) / 32;
    long* totals;
    cudaMalloc(&totals, blocks * sizeof(long));
    scan_blocks<<<blocks, 16, 32 * sizeof(long)>>>(data, totals, n);
    if (blocks > 1) scan(totals, blocks), add_back<<<blocks, 32>>>(data, totals, n);
    cudaFree(totals);
}
int main() {
    static long host[1500];
    long* d;
    for (long& v : host) v = 2;
    cudaMalloc(&d, sizeof host);
    cudaMemcpy(d, host, sizeof host, cudaMemcpyHostToDevice);
    scan(d, 1500);
    cudaMemcpy(host, d, sizeof host, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return host[1499] != 2998;
}
