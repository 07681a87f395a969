// expect: bad-copy
int main() {
    float host[10];
    double* d;
    cudaMalloc(&d, 80);
    cudaMemcpy(host, d, 10 * sizeof(double), cudaMemcpyDeviceToHost);  // <-- here
    return cudaFree(d);
}
