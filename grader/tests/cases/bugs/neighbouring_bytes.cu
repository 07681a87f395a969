// expect: global-race
__global__ void shift(char* text) {
    text[threadIdx.x] = text[threadIdx.x + 1] + 1;  // <-- here
}
int main() {
    char* d;
    cudaMalloc(&d, 9);
    cudaMemset(d, 'a', 9);
    shift<<<1, 8>>>(d);
    return cudaFree(d);
}
