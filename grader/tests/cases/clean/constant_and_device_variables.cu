#include <cstdio>

__constant__ int coefficients[3];
__constant__ int shift = 7;
__device__ unsigned int evenCount;
__device__ int values[50];

__global__ void evaluate(int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= n) return;
    int y = (coefficients[0] * x + coefficients[1]) * x + coefficients[2] + shift;
    values[x] = y;
    if (y % 2 == 0) atomicAdd(&evenCount, 1u);
}

int main() {
    const int n = 50;
    int leading[2] = {2, 3}, last = 4;
    cudaMemcpyToSymbol(coefficients, leading, sizeof(leading));
    cudaMemcpyToSymbol(coefficients, &last, sizeof(int), 2 * sizeof(int), cudaMemcpyHostToDevice);
    evaluate<<<2, 32>>>(n);
    unsigned int evens = 0;
    cudaMemcpyFromSymbol(&evens, evenCount, sizeof(evens));
    int result[n] = {}, *d_values = nullptr;
    cudaGetSymbolAddress((void**)&d_values, values);
    cudaMemcpy(result, d_values, sizeof(result), cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (result[i] != 2 * i * i + 3 * i + 11) wrong++;
    if (evens != 25) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
