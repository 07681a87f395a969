// The first tile needs no carry, so the last launch has a block fewer.
#include "device_buffer.h"
#include "prefix_sum.h"

constexpr int tile = 256;

__global__ void scan_tiles(int n, const int* in, int* out, int* totals) {
    __shared__ int sums[tile];
    const int t = threadIdx.x;
    const int i = blockIdx.x * tile + t;
    sums[t] = i < n ? in[i] : 0;
    for (int offset = 1; offset < tile; offset *= 2) {
        __syncthreads();
        const int earlier = t >= offset ? sums[t - offset] : 0;
        __syncthreads();
        sums[t] += earlier;
    }
    if (i < n) out[i] = sums[t];
    if (t == tile - 1) totals[blockIdx.x] = sums[t];
}

__global__ void add_carries(int n, const int* carries, int* out) {
    const int i = (blockIdx.x + 1) * tile + threadIdx.x;
    if (i < n) out[i] += carries[blockIdx.x];
}

void prefix_sum(int n, const int* in, int* out) {
    const int tiles = (n - 1) / tile + 1;
    const DeviceBuffer<int> totals(tiles);
    scan_tiles<<<tiles, tile>>>(n, in, out, totals.data());
    if (tiles == 1) return;
    const DeviceBuffer<int> carries(tiles);
    prefix_sum(tiles, totals.data(), carries.data());
    add_carries<<<tiles - 1, tile>>>(n, carries.data(), out);
}
