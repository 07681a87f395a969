struct Slot {
    unsigned key, count;
};
__device__ float largest;
__device__ float raise(float* at, float value) {
    int* bits = (int*)at;
    int old = *bits, assumed;
    do {
        assumed = old;
        old = atomicCAS(bits, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
    } while (assumed != old);
    return __int_as_float(old);
}
__global__ void insert(Slot* table) {
    const unsigned key = 1 + (blockIdx.x * blockDim.x + threadIdx.x) % 11;
    for (unsigned at = key * 7 % 16;; at = (at + 1) % 16) {
        const unsigned was = atomicCAS(&table[at].key, 0, key);
        if (was == 0 || was == key) {
            atomicAdd(&table[at].count, 1);
            break;
        }
    }
    raise(&largest, key);
    if (key > 5) raise(&largest, key + 0.5f);
}
int main() {
    Slot *d, host[16];
    float most;
    cudaMalloc(&d, sizeof host);
    cudaMemset(d, 0, sizeof host);
    insert<<<2, 55>>>(d);
    cudaMemcpy(host, d, sizeof host, cudaMemcpyDeviceToHost);
    cudaMemcpyFromSymbol(&most, largest, 4);
    cudaFree(d);
    unsigned total = 0;
    for (Slot slot : host) total += slot.count;
    return total != 110 || most != 11.5f;
}
