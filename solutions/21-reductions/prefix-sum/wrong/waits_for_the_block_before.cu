// expect: check "the total is carried from block to block"
// One launch, in which each block spins until the one before has its total.
#include "device_buffer.h"
#include "prefix_sum.h"

constexpr int lanes = 32;

__global__ void scan_kernel(int n, const int* in, int* out, int* is_ready, volatile int* totals) {
    const int lane = threadIdx.x;
    const int block = blockIdx.x;
    const int i = block * lanes + lane;
    int sum = i < n ? in[i] : 0;
    for (int offset = 1; offset < lanes; offset *= 2) {
        const int earlier = __shfl_up_sync(0xffffffff, sum, offset);
        if (lane >= offset) sum += earlier;
    }
    int carry = 0;
    if (lane == lanes - 1) {
        if (block > 0) {
            while (atomicAdd(&is_ready[block - 1], 0) == 0) continue;
            __threadfence();
            carry = totals[block - 1];
        }
        totals[block] = carry + sum;
        __threadfence();
        atomicAdd(&is_ready[block], 1);
    }
    carry = __shfl_sync(0xffffffff, carry, lanes - 1);
    if (i < n) out[i] = carry + sum;
}

void prefix_sum(int n, const int* in, int* out) {
    const int blocks = (n - 1) / lanes + 1;
    const DeviceBuffer<int> is_ready(blocks);
    const DeviceBuffer<int> totals(blocks);
    cudaMemset(is_ready.data(), 0, is_ready.bytes());
    scan_kernel<<<blocks, lanes>>>(n, in, out, is_ready.data(), totals.data());
}
