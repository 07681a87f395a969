// expect: out-of-bounds
__global__ void set(int* out) {
    out[threadIdx.x] = 1;  // <-- here
}
void make(int* pointer) { cudaMalloc(&pointer, 128); }
int main() {
    int* d = nullptr;
    make(d);
    set<<<1, 32>>>(d);
    return cudaDeviceSynchronize();
}
