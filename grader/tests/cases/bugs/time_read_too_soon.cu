// expect: missing-sync
__global__ void nothing() {}
int main() {
    cudaEvent_t start, stop;
    float ms;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    nothing<<<1, 1>>>();
    cudaEventRecord(stop);
    return cudaEventElapsedTime(&ms, start, stop);  // <-- here
}
