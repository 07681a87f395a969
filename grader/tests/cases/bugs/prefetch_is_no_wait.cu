// expect: missing-sync
#include <numeric>
__global__ void set(int* out) { out[threadIdx.x] = 1; }
int main() {
    int* x;
    cudaMallocManaged(&x, 128);
    set<<<1, 32>>>(x);
    cudaMemPrefetchAsync(x, 128, cudaMemLocation{cudaMemLocationTypeHost, 0}, 0);
    const int sum = std::accumulate(x, x + 32, 0);  // <-- here
    cudaFree(x);
    return sum != 32;
}
