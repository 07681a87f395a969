#include <warpwise/gpu_speed.h>
#include <warpwise/peers.h>

#include <algorithm>

#include "scan_single_pass.h"

using namespace warpwise;

namespace {

constexpr int tile_size = 512;
constexpr int lanes = 32;

__global__ void scan_tiles(int n, const int* in, int* out, int* totals) {
    __shared__ int warp_totals[tile_size / lanes];
    const int lane = threadIdx.x % lanes;
    const int warp = threadIdx.x / lanes;
    const int i = blockIdx.x * tile_size + threadIdx.x;
    int sum = i < n ? in[i] : 0;
    for (int offset = 1; offset < lanes; offset *= 2) {
        const int earlier = __shfl_up_sync(0xffffffff, sum, offset);
        if (lane >= offset) sum += earlier;
    }
    if (lane == lanes - 1) warp_totals[warp] = sum;
    __syncthreads();

    for (int w = 0; w < warp; ++w) sum += warp_totals[w];
    if (i < n) out[i] = sum;
    if (threadIdx.x == tile_size - 1) totals[blockIdx.x] = sum;
}

__global__ void add_carries(int n, const int* carries, int* out) {
    const int i = (blockIdx.x + 1) * tile_size + threadIdx.x;
    if (i < n) out[i] += carries[blockIdx.x];
}

/// The three steps of chapter 21. `totals` has room for those of every level.
void three_steps(int n, const int* in, int* out, int* totals) {
    const int tiles = (n - 1) / tile_size + 1;
    scan_tiles<<<tiles, tile_size>>>(n, in, out, totals);
    if (tiles == 1) return;
    three_steps(tiles, totals, totals, totals + tiles);
    add_carries<<<tiles - 1, tile_size>>>(n, totals, out);
}

/// A scan is right if each sum is the one before it plus its own element.
__global__ void find_first_wrong(int n, const int* in, const int* out, int* first_wrong) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        const long long before = i > 0 ? out[i - 1] : 0;
        if (out[i] != before + in[i]) {
            atomicMin(first_wrong, i);
            return;
        }
    }
}

}  // namespace

SPEED_CHECK("it is faster than a scan in three steps", 2) {
    constexpr size_t bytes_each = 2 * sizeof(int);
    const int full_size = static_cast<int>(count_that_fits(1 << 28, 2 * bytes_each));
    int n = full_size;
    given(text("n = ", n));
    DeviceArray<int> in("in", n);
    DeviceArray<int> out("out", n);
    const DeviceArray<int> totals("totals", 2 * n / tile_size);
    const DeviceArray<char> scratch("scratch", std::max<size_t>(scan_scratch_bytes(n), 1));

    const auto prepare = [&] {
        fill_random(in, -4, 8);
        fill_random(out, -9000, -1000);
    };
    const auto verify = [&] {
        const DeviceArray<int> first_wrong("the first wrong index", std::vector<int>{n});
        find_first_wrong<<<4096, 256>>>(n, in.data(), out.data(), first_wrong.data());
        const int i = first_wrong.download()[0];
        expect(i == n, text("out[", i, "] is not the sum of in[0] to in[", i,
                            "], though every element before it is right."));
    };

    run_race({
        .unit = "GB/s",
        .work = static_cast<double>(n * bytes_each),
        .prepare = prepare,
        .answer = [&] { scan_single_pass(n, in.data(), out.data(), scratch.data()); },
        .verify = verify,
        .baseline = {"three steps", [&] { three_steps(n, in.data(), out.data(), totals.data()); }},
        .ceiling = device_copy(n * bytes_each),
        .share = 0.5,
        .peers = PEERS(cub_prefix_sum(n, in.data(), out.data())),
        .shrink = [&](int divisor) { n = full_size / divisor; },
    });
}
