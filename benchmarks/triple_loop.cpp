// The same product as tiled_product.cu, as a plain triple loop. Prints its milliseconds.
#include <chrono>
#include <cstdio>
#include <vector>

constexpr int n = 128;

void multiply(const float* a, const float* b, float* c) {
    for (int row = 0; row < n; ++row) {
        for (int col = 0; col < n; ++col) {
            float sum = 0;
            for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + col];
            c[row * n + col] = sum;
        }
    }
}

int main() {
    const std::vector<float> a(n * n, 2);
    const std::vector<float> b(n * n, 2);
    std::vector<float> c(n * n);
    const auto start = std::chrono::steady_clock::now();
    multiply(a.data(), b.data(), c.data());
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::printf("%.2f\n", time.count());
    return c.back() == 4 * n ? 0 : 1;
}
