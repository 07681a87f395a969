// Adds one array to another. Usage: scaling words|bytes COUNT
// Prints the milliseconds, the megabytes touched, and the megabytes that the emulator needed beyond those.
#include <sys/resource.h>

#include <chrono>
#include <cstdio>
#include <cstring>

template <class T>
__global__ void add(const T* x, T* y, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        y[i] += x[i];
}

double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024.0;
}

template <class T>
void measure(int n, int blocks, int threads) {
    const double before = peak_megabytes();
    const auto start = std::chrono::steady_clock::now();
    T* both = nullptr;
    cudaMalloc(&both, 2 * sizeof(T) * n);
    cudaMemset(both, 1, 2 * sizeof(T) * n);
    add<<<blocks, threads>>>(both, both + n, n);
    cudaFree(both);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    const double touched = 2.0 * sizeof(T) * n / (1 << 20);
    std::printf("%9.0f %11.1f %9.1f %9.1f\n", time.count(), touched,
                peak_megabytes() - before - touched,
                (peak_megabytes() - before - touched) / touched);
}

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const int n = std::atoi(argv[2]);
    if (std::strcmp(argv[1], "words") == 0) measure<float>(n, (n + 255) / 256, 256);
    if (std::strcmp(argv[1], "bytes") == 0) measure<char>(n, (n + 255) / 256, 256);
}
