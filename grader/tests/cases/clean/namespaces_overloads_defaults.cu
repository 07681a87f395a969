#include <cstdio>

namespace course {
namespace week2 {
__global__ void add(int* x, int amount = 1) { x[threadIdx.x] += amount; }
__global__ void add(float* x, float amount = 0.5f) { x[threadIdx.x] += amount; }
}  // namespace week2
}  // namespace course

namespace {
__global__ void addIfGiven(int* x, const int* extra) { x[threadIdx.x] += extra ? extra[0] : 100; }
}  // namespace

static __global__ void __launch_bounds__(64) twice(int* __restrict__ x) { x[threadIdx.x] *= 2; }

int main() {
    const int n = 64;
    int a[n] = {}, *d_a;
    float b[n] = {}, *d_b;
    cudaMalloc(&d_a, sizeof(a));
    cudaMalloc(&d_b, sizeof(b));
    cudaMemset(d_a, 0, sizeof(a));
    cudaMemset(d_b, 0, sizeof(b));
    int next = 10;
    course::week2::add<<<1, n>>>(d_a);
    ::course::week2::add<<<1, n>>>(d_a, next++);
    using namespace course::week2;
    add<<<1, n>>>(d_b);
    add<<<1, n>>>(d_b, 2);
    addIfGiven<<<1, n>>>(d_a, NULL);
    void (*chosen)(int*) = twice;
    chosen<<<1, n>>>(d_a);
    (*chosen)<<<1, n>>>(d_a);
    cudaMemcpy(a, d_a, sizeof(a), cudaMemcpyDeviceToHost);
    cudaMemcpy(b, d_b, sizeof(b), cudaMemcpyDeviceToHost);
    cudaFree(d_a);
    cudaFree(d_b);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        if (a[i] != 444 || b[i] != 2.5f) wrong++;
    if (next != 11) wrong++;
    printf("%d wrong\n", wrong);
    return wrong != 0;
}
