// expect: bad-format
#include <cuda_runtime.h>
#include <cstdio>

__global__ void show(size_t row, size_t column) {
    printf("row %d column %d\n", row, column);  // <-- here
}

int main() {
    show<<<1, 1>>>(3, 5);
    int wrong = cudaDeviceSynchronize() != cudaSuccess;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
