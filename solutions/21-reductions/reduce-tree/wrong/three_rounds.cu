// expect: check "every element is added once"
// Three rounds of 256 reach only 2^24 elements.
#include "cuda_check.h"
#include "device_buffer.h"
#include "reduce_tree.h"

__global__ void sum_blocks(int n, const float* in, float* sums) {
    __shared__ float cells[256];
    const int i = blockIdx.x * 256 + threadIdx.x;
    cells[threadIdx.x] = i < n ? in[i] : 0;
    for (unsigned half = 128; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) cells[threadIdx.x] += cells[threadIdx.x + half];
    }
    if (threadIdx.x == 0) sums[blockIdx.x] = cells[0];
}

void reduce_sum(int n, const float* in, float* out) {
    const int first = (n + 255) / 256;
    const int second = (first + 255) / 256;
    const DeviceBuffer<float> a(first);
    const DeviceBuffer<float> b(second);
    sum_blocks<<<first, 256>>>(n, in, a.data());
    sum_blocks<<<second, 256>>>(first, a.data(), b.data());
    sum_blocks<<<1, 256>>>(second, b.data(), out);
    CUDA_CHECK(cudaGetLastError());
}
