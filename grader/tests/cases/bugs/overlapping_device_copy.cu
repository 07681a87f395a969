// expect: bad-copy
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

int main() {
    const int n = 4096;
    std::vector<int> data(n);
    for (int i = 0; i < n; i++) data[i] = i;
    int* d_data;
    cudaMalloc(&d_data, n * sizeof(int));
    cudaMemcpy(d_data, data.data(), n * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemcpy(d_data + 1, d_data, (n - 1) * sizeof(int), cudaMemcpyDeviceToDevice);  // <-- here
    cudaMemcpy(data.data(), d_data, n * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(d_data);
    int wrong = 0;
    for (int i = 1; i < n; i++) wrong += data[i] != i - 1;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
