#include <warpwise/gpu_speed.h>
#include <warpwise/peers.h>

#include <algorithm>
#include <numeric>

#include "merge_path.h"
#include "rank_merge.h"
#include "survey.h"

using namespace warpwise;

namespace {

constexpr int block_size = 256;
constexpr int stretch = 256;
constexpr int usual_gap = 16;

__global__ void search_for_each(int n, const int* a, const int* b, int* out) {
    place_by_search(blockIdx.x * blockDim.x + threadIdx.x, n, a, n, b, out);
}

/// Each thread makes a stretch of keys with random gaps, scaled to fill the stretch's own range.
__global__ void make_sorted_keys(unsigned seed, int* keys) {
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * stretch;
    const auto gap = [&](int k) { return static_cast<int>(mixed(seed + first + k) % 256); };
    int all_gaps = 1;
    for (int k = 0; k < stretch; ++k) all_gaps += gap(k);

    int gaps = 0;
    for (int k = 0; k < stretch; ++k) {
        gaps += gap(k);
        keys[first + k] = first * usual_gap + gaps * stretch * usual_gap / all_gaps;
    }
}

void fill_sorted(DeviceArray<int>& keys) {
    const int blocks = static_cast<int>(keys.size()) / (stretch * block_size);
    make_sorted_keys<<<blocks, block_size>>>(static_cast<unsigned>(random_bits()), keys.data());
}

/// An estimate runs no long kernel to its end, so its keys come from the host, a piece at a time.
void upload_sorted(DeviceArray<int>& keys) {
    std::vector<int> piece = random_ints(stretch * block_size, 0, 2 * usual_gap);
    std::partial_sum(piece.begin(), piece.end(), piece.begin());
    const int span = piece.back();
    for (size_t first = 0; first < keys.size(); first += piece.size()) {
        cudaMemcpy(keys.data() + first, piece.data(), piece.size() * sizeof(int),
                   cudaMemcpyHostToDevice);
        for (int& key : piece) key += span;
    }
}

}  // namespace

SPEED_CHECK("it is far faster than a search for every key", 2) {
    constexpr size_t bytes_each = 4 * sizeof(int);  // a key of each array is read and written
    const int full_size = static_cast<int>(count_that_fits(1 << 26, 2 * bytes_each));
    int n = full_size;
    given(text("na = ", n, ", nb = ", n));
    DeviceArray<int> a("a", n);
    DeviceArray<int> b("b", n);
    DeviceArray<int> out("out", 2 * n);
    const DeviceArray<char> scratch("scratch", std::max<size_t>(merge_scratch_bytes(n, n), 1));

    if (estimating()) {
        upload_sorted(a);
        upload_sorted(b);
    }
    const auto prepare = [&] {
        if (!estimating()) {
            fill_sorted(a);
            fill_sorted(b);
        }
        fill_random(out, -9000, -1000);
    };
    const auto verify = [&] {
        const Survey merged = survey(2 * n, out.data());
        expect(merged.descents == 0,
               text(merged.descents, " keys of out are less than the key before them."));
        expect(merged.checksum == survey(n, a.data()).checksum + survey(n, b.data()).checksum,
               "out is in order, but its keys are not those of a and b.");
    };
    const auto by_searches = [&] {
        search_for_each<<<2 * n / block_size, block_size>>>(n, a.data(), b.data(), out.data());
    };

    run_race({
        .unit = "GB/s",
        .work = static_cast<double>(n * bytes_each),
        .prepare = prepare,
        .answer = [&] { merge_path(n, a.data(), n, b.data(), out.data(), scratch.data()); },
        .verify = verify,
        .baseline = {"a search for every key", by_searches},
        .ceiling = device_copy(n * bytes_each),
        .share = 0.5,
        .peers = PEERS(cub_merge(n, a.data(), n, b.data(), out.data())),
        .shrink = [&](int divisor) { n = full_size / divisor; },
    });
}
