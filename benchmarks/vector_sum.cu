// Adds two arrays of 2^22 floats, a thread for each element. Prints the milliseconds of its launch.
#include <chrono>
#include <cstdio>

constexpr int n = 1 << 22;

__global__ void add(const float* a, const float* b, float* sum) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) sum[i] = a[i] + b[i];
}

int main() {
    float* all = nullptr;
    cudaMalloc(&all, 3 * n * sizeof(float));
    cudaMemset(all, 0, 2 * n * sizeof(float));
    const auto start = std::chrono::steady_clock::now();
    add<<<n / 256, 256>>>(all, all + n, all + 2 * n);
    cudaDeviceSynchronize();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::printf("%.2f\n", time.count());

    float last = 1;
    cudaMemcpy(&last, all + 3 * n - 1, sizeof last, cudaMemcpyDeviceToHost);
    cudaFree(all);
    return last == 0 ? 0 : 1;
}
