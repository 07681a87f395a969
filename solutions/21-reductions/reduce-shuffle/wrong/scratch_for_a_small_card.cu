// expect: out-of-bounds
// The grid grows with the card, and the scratch array does not.
#include "cuda_check.h"
#include "device_buffer.h"
#include "reduce_shuffle.h"

__device__ float warp_sum(float value) {
    for (int distance = 16; distance > 0; distance /= 2)
        value += __shfl_down_sync(0xffffffff, value, distance);
    return value;
}

__global__ void sum_blocks(int n, const float* in, float* sums) {
    __shared__ float warps[8];
    float sum = 0;
    for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256) sum += in[i];
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x >= 32) return;
    sum = warp_sum(threadIdx.x < 8 ? warps[threadIdx.x] : 0);
    if (threadIdx.x == 0) sums[blockIdx.x] = sum;  // <-- here
}

void reduce_sum(int n, const float* in, float* out) {
    int sms = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0));
    const int blocks = min(sms * 32, (n + 1023) / 1024);
    const DeviceBuffer<float> sums(1024);
    sum_blocks<<<blocks, 256>>>(n, in, sums.data());
    sum_blocks<<<1, 256>>>(blocks, sums.data(), out);
    CUDA_CHECK(cudaGetLastError());
}
