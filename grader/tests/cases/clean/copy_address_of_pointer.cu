#include <cstdio>

__global__ void multiply(int a, int b, int* product) { *product = a * b; }

int main() {
    int product = 0;
    int* d_product;
    cudaMalloc(&d_product, sizeof(int));
    multiply<<<1, 1>>>(6, 9, d_product);
    cudaMemcpy(&product, d_product, sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(d_product);
    printf("product = %d\n", product);
    return product == 54 ? 0 : 1;
}
