// expect: use-after-free
__global__ void nothing() {}
int main() {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaStreamDestroy(stream);
    nothing<<<1, 1, 0, stream>>>();  // <-- here
}
