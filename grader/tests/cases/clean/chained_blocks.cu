__device__ volatile int flags[8];
__device__ int sums[8], next_block;
__global__ void chain() {
    const int me = atomicAdd(&next_block, 1);
    int before = 0;
    if (me > 0) {
        while (flags[me - 1] == 0) {
        }
        __threadfence();
        before = sums[me - 1] + sums[0] * 0;
    }
    sums[me] = before + me;
    __threadfence();
    flags[me] = 1;
}
int main() {
    int host[8];
    chain<<<8, 1>>>();
    cudaMemcpyFromSymbol(host, sums, sizeof host);
    return host[7] != 28;
}
