#include <cstdio>

__device__ void atomicMultiply(unsigned long long* target, unsigned long long factor) {
    unsigned long long current = *target, guess;
    do {
        guess = current;
        current = atomicCAS(target, guess, guess * factor);
    } while (current != guess);
}

__global__ void factorial(unsigned long long* product) {
    atomicMultiply(product, blockIdx.x * blockDim.x + threadIdx.x + 1);
}

int main() {
    unsigned long long product = 1, *d_product;
    cudaMalloc(&d_product, sizeof(product));
    cudaMemcpy(d_product, &product, sizeof(product), cudaMemcpyHostToDevice);
    factorial<<<4, 5>>>(d_product);
    cudaMemcpy(&product, d_product, sizeof(product), cudaMemcpyDeviceToHost);
    cudaFree(d_product);
    printf("20! = %llu\n", product);
    return product == 2432902008176640000ull ? 0 : 1;
}
