// expect: clean
// An unset payload is only moved, never used; diagnostics.md says that a copy is no mistake.
struct Slot {
    int tag;
    void* payload;
};
__global__ void fill(Slot* slots, void** payloads) {
    slots[threadIdx.x].tag = threadIdx.x;
    slots[threadIdx.x].payload = payloads[threadIdx.x];
}
int main() {
    Slot h[8], *slots;
    void** payloads;
    cudaMalloc(&slots, sizeof h);
    cudaMalloc(&payloads, 8 * sizeof(void*));
    fill<<<1, 8>>>(slots, payloads);
    cudaError_t status = cudaMemcpy(h, slots, sizeof h, cudaMemcpyDeviceToHost);
    cudaFree(slots);
    cudaFree(payloads);
    return status == cudaSuccess && h[7].tag == 7 ? 0 : 1;
}
