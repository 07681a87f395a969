// expect: check "the threads do not fetch the weights from global memory"
// The weights arrive in constant memory, but the sum reads a copy.
#include "constant_filter.h"
#include "cuda_check.h"

constexpr int threads = 64;

// A kernel's arguments are kept in constant memory too.
struct Weights {
    float values[2 * max_radius + 1];
};

__device__ float sample(int n, const float* in, int j) {
    return j >= 0 && j < n ? in[j] : 0.0f;
}

__global__ void filter_kernel(int n, int radius, Weights weights, const float* in, float* out) {
    extern __shared__ float tile[];
    const int t = threadIdx.x;
    const int i = blockIdx.x * threads + t;
    tile[radius + t] = sample(n, in, i);
    if (t < radius) {
        tile[t] = sample(n, in, i - radius);
        tile[radius + threads + t] = sample(n, in, i + threads);
    }
    __shared__ float staged[2 * max_radius + 1];
    for (int k = t; k <= 2 * radius; k += threads) staged[k] = weights.values[k];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k <= 2 * radius; ++k) sum += staged[k] * tile[t + k];
    if (i < n) out[i] = sum;
}

void filter(int n, int radius, const float* weights, const float* in, float* out) {
    Weights copy{};
    for (int k = 0; k <= 2 * radius; ++k) copy.values[k] = weights[k];
    const size_t bytes = (threads + 2 * radius) * sizeof(float);
    filter_kernel<<<(n + threads - 1) / threads, threads, bytes>>>(n, radius, copy, in, out);
    CUDA_CHECK(cudaGetLastError());
}
