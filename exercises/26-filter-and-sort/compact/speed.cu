#include <warpwise/gpu_speed.h>
#include <warpwise/peers.h>

#include "compact.h"
#include "survey.h"

using namespace warpwise;

namespace {

constexpr int block_size = 256;

__global__ void atomic_for_each(int n, int threshold, const int* in, int* out, int* kept) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] > threshold) out[atomicAdd(kept, 1)] = in[i];
}

}  // namespace

SPEED_CHECK("it is far faster than an atomic operation for each element", 2) {
    constexpr int threshold = 0;
    constexpr int strongest = 1 << 23;
    constexpr size_t bytes_each = 6;  // every element is read, and half are written
    const int full_size = static_cast<int>(count_that_fits(1 << 28, 4 * sizeof(int)));
    int n = full_size;
    given(text("n = ", n));
    DeviceArray<int> in("in", n);
    DeviceArray<int> out("out", n);
    DeviceArray<int> kept("kept", 1);

    const auto prepare = [&] {
        fill_random(in, -strongest, strongest);
        fill_random(out, -9000, -1000);
        fill_random(kept, 1, 1000);
    };
    const auto verify = [&] {
        const Survey wanted = survey(n, in.data(), threshold + 1);
        const int count = static_cast<int>(wanted.count);
        expect_equal(kept.download()[0], count, "*kept");
        expect(survey(count, out.data()).checksum == wanted.checksum,
               "*kept is right, but out does not start with the elements above the threshold.");
    };
    const auto one_by_one = [&] {
        cudaMemsetAsync(kept.data(), 0, sizeof(int));
        atomic_for_each<<<n / block_size, block_size>>>(n, threshold, in.data(), out.data(),
                                                        kept.data());
    };

    run_race({
        .unit = "GB/s",
        .work = static_cast<double>(n * bytes_each),
        .prepare = prepare,
        .answer = [&] { compact(n, threshold, in.data(), out.data(), kept.data()); },
        .verify = verify,
        .baseline = {"an atomic for each element", one_by_one},
        .ceiling = device_copy(n * bytes_each),
        .share = 0.6,
        .peers = PEERS(cub_keep_above(n, threshold, in.data(), out.data(), kept.data())),
        .shrink = [&](int divisor) { n = full_size / divisor; },
    });
}
