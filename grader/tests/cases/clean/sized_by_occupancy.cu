#include <cstdio>

extern "C" __global__ void fill(int* out, int n);
int main() {
    cudaDeviceProp card;
    cudaGetDeviceProperties(&card, 0);
    int grid, block, resident, *d, last = 0;
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, fill, 0, 256);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, fill, block, 0);
    cudaMalloc(&d, 40000);
    for (int i = 0; i < 2; i++)
        if (i)
            fill<<<grid, block>>>(d, 10000);
        else
            fill<<<1, 1>>>({d}, 0);
    cudaMemcpy(&last, d + 9999, 4, cudaMemcpyDeviceToHost);
    cudaFree(d);
    printf("%s\n", card.name);
    return last != 9999 || grid != resident * card.multiProcessorCount;
}
extern "C" __global__ void fill(int* out, int n) {
#pragma unroll 4
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) out[i] = i;
    return;
}
