// expect: uninitialized-read
__global__ void search(int* out) {
    bool found;
    for (int k = 0; k < 4; ++k)
        if (k == threadIdx.x) found = true;
    out[threadIdx.x] = found ? 1 : 0;  // <-- here
}
int main() {
    int* d;
    cudaMalloc(&d, 32);
    search<<<1, 8>>>(d);
    return cudaFree(d);
}
