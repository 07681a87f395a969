// Three launches to estimate: one short, one long, and one with a single block.

#include "device_buffer.h"
#include "kernels.cuh"

__global__ void churn_in_a_loop(int n, int rounds, const float* in, float* out) {
    const int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
        float x = in[i];
        for (int round = 0; round < rounds; ++round) {
            x = x * x - 1.5f;
        }
        out[i] = x;
    }
}

int main() {
    constexpr int n = 100'000'000;
    const DeviceBuffer<float> in(n);
    const DeviceBuffer<float> out(n);
    CUDA_CHECK(cudaMemset(in.data(), 0, n * sizeof(float)));

    // @begin three
    churn<<<blocks_for(n), threads>>>(n, 4, in.data(), out.data());
    churn<<<blocks_for(n), threads>>>(n, 1024, in.data(), out.data());
    churn_in_a_loop<<<1, threads>>>(n, 4, in.data(), out.data());
    // @end three
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
}
