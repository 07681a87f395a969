#include <warpwise/gpu_speed.h>
#include <warpwise/peers.h>

#include <algorithm>
#include <utility>

#include "radix_sort.h"
#include "rank_merge.h"
#include "survey.h"

using namespace warpwise;

namespace {

constexpr int block_size = 256;

/// Merges each pair of sorted runs. The number of keys is a power of two.
__global__ void merge_runs(int run, const unsigned* in, unsigned* out) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int pair = i & ~(2 * run - 1);
    place_by_search(i - pair, run, in + pair, run, in + pair + run, out + pair);
}

void merge_sort(int n, const unsigned* in, unsigned* one, unsigned* other) {
    for (int run = 1; run < n; run *= 2) {
        merge_runs<<<n / block_size, block_size>>>(run, in, one);
        in = one;
        std::swap(one, other);
    }
}

/// fill_random goes by way of a float, which has too few bits for a key.
__global__ void make_keys(unsigned seed, unsigned* keys) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    keys[i] = mixed(mixed(i) + seed);
}

/// Four passes must read and write every key four times.
Contestant four_copies(int n) {
    Contestant copy = device_copy(2 * sizeof(unsigned) * n);
    copy.name = "four plain copies";
    copy.work = n / 4.0;
    return copy;
}

}  // namespace

SPEED_CHECK("it is far faster than a simple merge sort", 2) {
    const int full_size = static_cast<int>(count_that_fits(1 << 26, 8 * sizeof(unsigned)));
    int n = full_size;
    given(text("n = ", n));
    DeviceArray<unsigned> in("in", n);
    DeviceArray<unsigned> out("out", n);
    const DeviceArray<unsigned> spare("spare", n);
    const DeviceArray<char> scratch("scratch", std::max<size_t>(sort_scratch_bytes(n), 1));

    const auto prepare = [&] {
        make_keys<<<n / block_size, block_size>>>(static_cast<unsigned>(random_bits()), in.data());
        fill_random(out, 1000, 9000);
    };
    const auto verify = [&] {
        const Survey sorted = survey(n, out.data());
        expect(sorted.descents == 0,
               text(sorted.descents, " keys of out are less than the key before them."));
        expect(sorted.checksum == survey(n, in.data()).checksum,
               "out is in order, but its keys are not those of in.");
    };

    run_race({
        .unit = "G keys/s",
        .work = static_cast<double>(n),
        .prepare = prepare,
        .answer = [&] { radix_sort(n, in.data(), out.data(), scratch.data()); },
        .verify = verify,
        .baseline = {"a simple merge sort",
                     [&] { merge_sort(n, in.data(), out.data(), spare.data()); }},
        .ceiling = four_copies(n),
        .share = 0.2,
        .beyond_belief = 2,  // wider digits make three passes possible
        .peers = PEERS(cub_sort(n, in.data(), out.data())),
        .shrink = [&](int divisor) { n = full_size / divisor; },
        .needs_every_launch = true,
    });
}
