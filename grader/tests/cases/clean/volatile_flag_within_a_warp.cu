// Every lane may set one volatile flag, and every lane looks at it.
__global__ void search(volatile int* found, int wanted) {
    for (int i = threadIdx.x; i < 1000 && *found == 0; i += blockDim.x) {
        if (i == wanted) *found = 1;
    }
}

int main() {
    int* found = nullptr;
    int result = 0;
    cudaMalloc(&found, 2 * sizeof(int));
    cudaMemset(found, 0, 2 * sizeof(int));
    search<<<1, 32>>>(found, 100);
    cudaMemcpy(&result, found, sizeof result, cudaMemcpyDeviceToHost);
    cudaFree(found);
    return result == 1 ? 0 : 1;
}
