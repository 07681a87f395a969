__global__ void find(bool* found, int* size) {
    __shared__ int width;
    width = blockDim.x;
    if (threadIdx.x % 2) *found = true;
    *size = width;
}
int main() {
    bool *d, found = false;
    int* size;
    cudaMalloc(&d, 1);
    cudaMalloc(&size, 4);
    cudaMemset(d, 0, 1);
    find<<<3, 64>>>(d, size);
    cudaMemcpy(&found, d, 1, cudaMemcpyDeviceToHost);
    cudaFree(d);
    cudaFree(size);
    return !found;
}
