// expect: uninitialized-read
__global__ void set(int* out) { *out = 1; }
int main() {
    int *a, *b;
    cudaMalloc(&a, 4);
    set<<<1, 1>>>(b);  // <-- here
    return cudaFree(a);
}
