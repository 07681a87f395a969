#include <iostream>

__global__ void largestRemainder(int* best) { atomicMax(best, (int)(threadIdx.x * 7 % 50)); }

int main() {
    int* d_best;
    cudaMalloc(&d_best, sizeof(int));
    cudaMemset(d_best, 0, sizeof(int));
    largestRemainder<<<1, 128>>>(d_best);
    cudaDeviceSynchronize();
    int best = 0;
    cudaMemcpy(&best, d_best, sizeof(int), cudaMemcpyDeviceToHost);
    std::cout << "best = " << best << "\n";
    cudaFree(d_best);
    return best == 49 ? 0 : 1;
}
