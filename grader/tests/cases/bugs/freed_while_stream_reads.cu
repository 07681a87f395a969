// expect: stream-race
__global__ void read(const int* in, int* out) { *out = *in; }
int main() {
    cudaStream_t a, b;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    int *in, *out;
    cudaMalloc(&out, 4);
    cudaMallocAsync(&in, 4, a);
    cudaMemsetAsync(in, 0, 4, a);
    read<<<1, 1, 0, a>>>(in, out);
    cudaFreeAsync(in, b);  // <-- here
    return cudaFree(out);
}
