// expect: check "the bytes may all be the same"
// On a gigabyte of one value, a warp counts past 16 bits.
#include <algorithm>
#include "cuda_check.h"
#include "histogram.h"

constexpr int block_size = 256;

// Two 16-bit counts to a word, so that a copy for each warp costs little shared memory.
__device__ void count_byte(unsigned* copy, unsigned v) {
    atomicAdd(&copy[v / 2], 1u << (v % 2 * 16));
}

__device__ void count_word(unsigned* copy, unsigned w) {
    for (int k = 0; k < 32; k += 8) count_byte(copy, (w >> k) & 255);
}

__device__ void count_16(unsigned* copy, uint4 v) {
    count_word(copy, v.x);
    count_word(copy, v.y);
    count_word(copy, v.z);
    count_word(copy, v.w);
}

__global__ void histogram_kernel(int n, const unsigned char* in, unsigned* counts) {
    __shared__ unsigned copies[block_size / 32][bins / 2];
    unsigned* copy = copies[threadIdx.x / 32];
    for (int k = threadIdx.x % 32; k < bins / 2; k += 32) copy[k] = 0;
    __syncthreads();
    const uint4* wide = reinterpret_cast<const uint4*>(in);
    const int m = n / 16, id = blockIdx.x * block_size + threadIdx.x,
              stride = gridDim.x * block_size;
    for (int i = id; i < m; i += stride) count_16(copy, wide[i]);
    if (id < n % 16) count_byte(copy, in[m * 16 + id]);
    __syncthreads();
    unsigned sum = 0;
    for (int w = 0; w < block_size / 32; ++w)
        sum += (copies[w][threadIdx.x / 2] >> (threadIdx.x % 2 * 16)) & 0xffff;
    if (sum) atomicAdd(&counts[threadIdx.x], sum);
}

void histogram(int n, const unsigned char* in, unsigned* counts) {
    CUDA_CHECK(cudaMemsetAsync(counts, 0, bins * sizeof(unsigned)));
    const int blocks = std::min((n - 1) / (16 * block_size) + 1, 1024);
    histogram_kernel<<<blocks, block_size>>>(n, in, counts);
    CUDA_CHECK(cudaGetLastError());
}
