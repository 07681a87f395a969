#include <cuda_runtime.h>
#include <cstdio>

__global__ void countMultiples(int first, int last, int* count) {
    int stride = blockDim.x * gridDim.x, mine = 0;
    int start = first + (int)(blockIdx.x * blockDim.x + threadIdx.x);
    for (long long i = start; i < last; i += stride)
        if (i % 7 == 0) mine++;
    atomicAdd(count, mine);
}

int main() {
    const int first = 2147480000, last = 2147483600;
    int *d_count, count = 0, expected = 0;
    cudaMalloc(&d_count, sizeof(int));
    cudaMemset(d_count, 0, sizeof(int));
    countMultiples<<<2, 128>>>(first, last, d_count);
    cudaMemcpy(&count, d_count, sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(d_count);
    for (int i = first; i < last; i++) expected += i % 7 == 0;
    int wrong = count != expected;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
