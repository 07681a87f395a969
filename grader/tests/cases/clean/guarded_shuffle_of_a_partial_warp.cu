__global__ void total(int* out, int n) {
    const int lane = threadIdx.x;
    const unsigned mask = __ballot_sync(0xffffffff, lane < n);
    if (lane >= n) return;
    int v = lane;
    for (int gap = 16; gap > 0; gap /= 2) {
        const int other = __shfl_down_sync(mask, v, gap);
        if (lane + gap < n) v += other;
    }
    if (lane == 0) *out = v;
}
int main() {
    int *d, sum = 0;
    cudaMalloc(&d, 4);
    total<<<1, 32>>>(d, 20);
    cudaMemcpy(&sum, d, 4, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return sum != 190;
}
