// Keeps the order, and needs no atomics. Each block counts what it will keep, one block scans
// the counts, and then each block reads its tile again and writes from its own start.
#include "compact.h"
#include "cuda_check.h"

constexpr int block_size = 256;
constexpr int lanes = 32;
constexpr int rounds = 32;
constexpr int tile_size = block_size * rounds;
constexpr unsigned all_lanes = 0xffffffff;

__device__ int starts[(1 << 28) / tile_size];

// The sum of the values of the threads before this one. `total` gets the whole block's.
__device__ int sum_before(int value, int& total) {
    __shared__ int sums[block_size / lanes];
    int scanned = value;
    for (int offset = 1; offset < lanes; offset *= 2) {
        const int earlier = __shfl_up_sync(all_lanes, scanned, offset);
        if (threadIdx.x % lanes >= offset) scanned += earlier;
    }
    if (threadIdx.x % lanes == lanes - 1) sums[threadIdx.x / lanes] = scanned;
    __syncthreads();

    int before = scanned - value;
    total = 0;
    for (int warp = 0; warp < block_size / lanes; ++warp) {
        if (warp < threadIdx.x / lanes) before += sums[warp];
        total += sums[warp];
    }
    __syncthreads();
    return before;
}

__global__ void count_kernel(int n, int threshold, const int* in) {
    int count = 0;
    for (int round = 0; round < rounds; ++round) {
        const int i = blockIdx.x * tile_size + round * block_size + threadIdx.x;
        if (i < n && in[i] > threshold) ++count;
    }
    int total = 0;
    sum_before(count, total);
    if (threadIdx.x == 0) starts[blockIdx.x] = total;
}

__global__ void scan_kernel(int tiles, int* kept) {
    int carry = 0;
    for (int first = 0; first < tiles; first += block_size) {
        const int tile = first + threadIdx.x;
        int total = 0;
        const int before = sum_before(tile < tiles ? starts[tile] : 0, total);
        if (tile < tiles) starts[tile] = carry + before;
        carry += total;
    }
    if (threadIdx.x == 0) *kept = carry;
}

__global__ void scatter_kernel(int n, int threshold, const int* in, int* out) {
    int start = starts[blockIdx.x];
    for (int round = 0; round < rounds; ++round) {
        const int i = blockIdx.x * tile_size + round * block_size + threadIdx.x;
        const int value = i < n ? in[i] : threshold;
        int total = 0;
        const int before = sum_before(value > threshold ? 1 : 0, total);
        if (value > threshold) out[start + before] = value;
        start += total;
    }
}

void compact(int n, int threshold, const int* in, int* out, int* kept) {
    const int tiles = (n - 1) / tile_size + 1;
    count_kernel<<<tiles, block_size>>>(n, threshold, in);
    scan_kernel<<<1, block_size>>>(tiles, kept);
    scatter_kernel<<<tiles, block_size>>>(n, threshold, in, out);
    CUDA_CHECK(cudaGetLastError());
}
