// expect: wrong-execution-space
void fill(int* out) {
    out[threadIdx.x] = 1;  // <-- here
}
int main() {
    int* d;
    cudaMalloc(&d, 128);
    fill<<<1, 32>>>(d);
    return cudaFree(d);
}
