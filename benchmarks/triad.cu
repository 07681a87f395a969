// Fills three arrays of 80 million doubles, and runs the triad on them. Prints the milliseconds of both launches.
#include <chrono>
#include <cstdio>

constexpr size_t n = 80'000'000;

__global__ void fill(double* all) {
    all[blockIdx.x * blockDim.x + threadIdx.x] = 2;
}

__global__ void triad(double* a, const double* b, const double* c) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    a[i] = b[i] + 3 * c[i];
}

int main() {
    double* all = nullptr;
    cudaMalloc(&all, 3 * n * sizeof(double));
    const auto start = std::chrono::steady_clock::now();
    fill<<<3 * n / 256, 256>>>(all);
    triad<<<n / 256, 256>>>(all, all + n, all + 2 * n);
    cudaDeviceSynchronize();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::printf("%.2f\n", time.count());

    double last = 0;
    cudaMemcpy(&last, all + n - 1, sizeof last, cudaMemcpyDeviceToHost);
    cudaFree(all);
    return last == 8 ? 0 : 1;
}
