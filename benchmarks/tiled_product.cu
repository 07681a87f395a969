// A matrix product of side N, by default 128, in tiles of 16. Prints the milliseconds of its launch.
#include <chrono>
#include <cstdio>
#include <vector>

#ifndef N
#define N 128
#endif

constexpr int n = N;
constexpr int tile = 16;

__global__ void multiply(const float* a, const float* b, float* c) {
    __shared__ float left[tile][tile];
    __shared__ float right[tile][tile];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int row = blockIdx.y * tile + y;
    const int col = blockIdx.x * tile + x;
    float sum = 0;
    for (int base = 0; base < n; base += tile) {
        left[y][x] = a[row * n + base + x];
        right[y][x] = b[(base + y) * n + col];
        __syncthreads();
        for (int k = 0; k < tile; ++k) sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    c[row * n + col] = sum;
}

int main() {
    std::vector<float> host(3 * n * n, 2);
    float* all = nullptr;
    cudaMalloc(&all, host.size() * sizeof(float));
    cudaMemcpy(all, host.data(), host.size() * sizeof(float), cudaMemcpyHostToDevice);
    const auto start = std::chrono::steady_clock::now();
    multiply<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(all, all + n * n, all + 2 * n * n);
    cudaDeviceSynchronize();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::printf("%.2f\n", time.count());
    cudaMemcpy(host.data(), all, host.size() * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(all);
    return host.back() == 4 * n ? 0 : 1;
}
