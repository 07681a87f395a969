// expect: out-of-bounds
// At the largest size, the offset after the last tile has no cell.
#include "cuda_check.h"
#include "prefix_sum.h"

constexpr int block_size = 512;
constexpr int lanes = 32;
constexpr int tile = 4 * block_size;
constexpr int most_tiles = (1 << 28) / tile;

__device__ int totals[most_tiles];
__device__ int offsets[most_tiles];

__device__ int warp_scan(int v) {
    for (int d = 1; d < lanes; d *= 2) {
        int other = __shfl_up_sync(0xffffffff, v, d);
        if (threadIdx.x % lanes >= d) v += other;
    }
    return v;
}

__device__ int block_scan(int v, int& total) {
    __shared__ int sums[block_size / lanes];
    const int lane = threadIdx.x % lanes, warp = threadIdx.x / lanes;
    v = warp_scan(v);
    if (lane == lanes - 1) sums[warp] = v;
    __syncthreads();
    const int scanned = warp_scan(lane < block_size / lanes ? sums[lane] : 0);
    const int before = __shfl_sync(0xffffffff, scanned, warp > 0 ? warp - 1 : 0);
    total = __shfl_sync(0xffffffff, scanned, lanes - 1);
    return warp > 0 ? v + before : v;
}

__global__ void scan_tiles(int n, const int* in, int* out) {
    int carry = 0;
    for (int k = 0; k < tile && blockIdx.x * tile + k < n; k += block_size) {
        const int i = blockIdx.x * tile + k + threadIdx.x;
        int total;
        const int v = block_scan(i < n ? in[i] : 0, total);
        if (i < n) out[i] = carry + v;
        carry += total;
        __syncthreads();
    }
    if (threadIdx.x == 0) totals[blockIdx.x] = carry;
}

// offsets[t] is the sum of the tiles before tile t.
__global__ void scan_totals(int tiles) {
    int running = 0;
    for (int first = 0; first < tiles; first += block_size) {
        const int t = first + threadIdx.x;
        int total;
        const int v = block_scan(t < tiles ? totals[t] : 0, total);
        if (t < tiles) offsets[t + 1] = running + v;
        running += total;
        __syncthreads();  // before the next round
    }
}

__global__ void add_offsets(int n, int* out) {
    if (blockIdx.x == 0) return;
    const int offset = offsets[blockIdx.x];
    for (int k = threadIdx.x; k < tile; k += block_size) {
        const int i = blockIdx.x * tile + k;
        if (i < n) out[i] += offset;
    }
}

void prefix_sum(int n, const int* in, int* out) {
    const int tiles = (n - 1) / tile + 1;
    scan_tiles<<<tiles, block_size>>>(n, in, out);
    if (tiles > 1) {
        scan_totals<<<1, block_size>>>(tiles);
        add_offsets<<<tiles, block_size>>>(n, out);
    }
    CUDA_CHECK(cudaGetLastError());
}
