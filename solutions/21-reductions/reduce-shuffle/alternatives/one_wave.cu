// Just as many blocks as the card holds at once, and one result from each warp.
#include "reduce_shuffle.h"

constexpr int threads = 512;

__global__ void sum_kernel(int n, const float* __restrict__ in, float* out) {
    const int first = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int i = first; i < n / 4; i += gridDim.x * blockDim.x) {
        const float4 four = reinterpret_cast<const float4*>(in)[i];
        sum += four.x + four.y + four.z + four.w;
    }
    if (first < n % 4) sum += in[n / 4 * 4 + first];
    for (int bit = 16; bit > 0; bit /= 2) sum += __shfl_xor_sync(0xffffffff, sum, bit);
    if (threadIdx.x % 32 == 0) atomicAdd(out, sum);
}

void reduce_sum(int n, const float* in, float* out) {
    int sms = 0;
    int blocks_per_sm = 0;
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_per_sm, sum_kernel, threads, 0);
    cudaMemsetAsync(out, 0, sizeof(float));
    sum_kernel<<<sms * blocks_per_sm, threads>>>(n, in, out);
}
