// expect: check "there may be more tiles than a block has threads"
// Above 2^24, a float rounds the last element away.
#include <cmath>

#include "cuda_check.h"
#include "device_buffer.h"
#include "prefix_sum.h"

constexpr int block_size = 1024;
constexpr int lanes = 32;

__device__ int warp_scan(int value) {
    const int lane = threadIdx.x % lanes;
    for (int offset = 1; offset < lanes; offset *= 2) {
        const int earlier = __shfl_up_sync(0xffffffff, value, offset);
        if (lane >= offset) value += earlier;
    }
    return value;
}

__device__ int block_scan(int value) {
    __shared__ int warp_sums[block_size / lanes];
    const int lane = threadIdx.x % lanes, warp = threadIdx.x / lanes;
    value = warp_scan(value);
    if (lane == lanes - 1) warp_sums[warp] = value;
    __syncthreads();
    if (warp == 0) warp_sums[lane] = warp_scan(warp_sums[lane]);
    __syncthreads();
    return warp > 0 ? value + warp_sums[warp - 1] : value;
}

__global__ void scan_tiles(int n, const int* in, int* out, int* totals) {
    const int i = blockIdx.x * block_size + threadIdx.x;
    const int value = block_scan(i < n ? in[i] : 0);
    if (i < n) out[i] = value;
    if (totals != nullptr && threadIdx.x == block_size - 1) totals[blockIdx.x] = value;
}

__global__ void add_carries(int n, const int* totals, int* out) {
    const int i = blockIdx.x * block_size + threadIdx.x;
    if (blockIdx.x > 0 && i < n) out[i] += totals[blockIdx.x - 1];
}

void prefix_sum(int n, const int* in, int* out) {
    const int tiles = static_cast<int>(std::ceil(static_cast<float>(n) / block_size));
    DeviceBuffer<int> totals(tiles);
    scan_tiles<<<tiles, block_size>>>(n, in, out, totals.data());
    CUDA_CHECK(cudaGetLastError());
    if (tiles > 1) {
        DeviceBuffer<int> carries(tiles);
        prefix_sum(tiles, totals.data(), carries.data());
        add_carries<<<tiles, block_size>>>(n, carries.data(), out);
        CUDA_CHECK(cudaGetLastError());
    }
}
