// expect: bad-copy
int main() {
    float *d, host[64] = {};
    cudaMalloc(&d, 256);
    cudaMemcpy(d + 32 * sizeof(float), host, 128, cudaMemcpyHostToDevice);  // <-- here
    return cudaFree(d);
}
