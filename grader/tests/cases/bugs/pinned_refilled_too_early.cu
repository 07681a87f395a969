// expect: missing-sync
#include <cstdio>

int main() {
    const int chunk = 256, chunks = 3, n = chunk * chunks;
    int result[n] = {};
    int *staging, *d_all;
    cudaMallocHost(&staging, chunk * sizeof(int));
    cudaMalloc(&d_all, sizeof(result));
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    for (int c = 0; c < chunks; c++) {
        for (int i = 0; i < chunk; i++) staging[i] = c * chunk + i;  // <-- here
        cudaMemcpyAsync(d_all + c * chunk, staging, chunk * sizeof(int), cudaMemcpyHostToDevice, stream);
    }
    cudaStreamSynchronize(stream);
    cudaMemcpy(result, d_all, sizeof(result), cudaMemcpyDeviceToHost);
    cudaStreamDestroy(stream);
    cudaFree(d_all);
    cudaFreeHost(staging);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (result[i] != i) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
