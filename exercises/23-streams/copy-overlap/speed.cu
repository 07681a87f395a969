#include <warpwise/gpu_speed.h>

#include <algorithm>
#include <cstring>

#include "copy_overlap.h"
#include "streams.h"

using namespace warpwise;

namespace {

constexpr int threads = 256;

__global__ void whole_array(int n, int rounds, Key* keys) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) keys[i] = scrambled(keys[i], rounds);
}

double median_seconds(const std::function<void()>& run) {
    std::vector<double> times{seconds_of(run), seconds_of(run), seconds_of(run)};
    std::sort(times.begin(), times.end());
    return times[1];
}

/// With one copy engine, what a sound pipeline gains depends on the order in which the driver feeds
/// it. A share of 0 reports the time and skips the check.
double sound_share() {
    int engines = 0;
    cudaDeviceGetAttribute(&engines, cudaDevAttrAsyncEngineCount, 0);
    return engines >= 2 ? 0.75 : 0;
}

}  // namespace

SPEED_CHECK("the pipeline is faster than the stages in turn", 2) {
    const int n =
        static_cast<int>(count_that_fits(benchmarking() ? 1 << 26 : 1 << 25, 3 * sizeof(Key)));
    const PinnedArray<Key> in("in", n);
    const PinnedArray<Key> out("out", n);
    std::memset(in.data(), 0x5A, in.bytes());
    const DeviceArray<Key> scratch("d_scratch", n);
    DeviceArray<Key> busy("the ceiling's keys", n);
    const DeviceArray<Key> leaving("the ceiling's results", n);
    fill_random(busy, 0, 1e9);
    const NonBlockingStream streams[3];
    int rounds = 200;

    const auto copy_in = [&](cudaStream_t stream) {
        cudaMemcpyAsync(scratch.data(), in.data(), in.bytes(), cudaMemcpyHostToDevice, stream);
    };
    const auto compute = [&](Key* keys, cudaStream_t stream) {
        whole_array<<<(n + threads - 1) / threads, threads, 0, stream>>>(n, rounds, keys);
    };
    const auto copy_out = [&](const Key* keys, cudaStream_t stream) {
        cudaMemcpyAsync(out.data(), keys, out.bytes(), cudaMemcpyDeviceToHost, stream);
    };
    const auto both_copies = [&] {
        copy_in(streams[0]);
        copy_out(leaving.data(), streams[1]);
    };
    const auto in_turn = [&] {
        copy_in(streams[0]);
        compute(scratch.data(), streams[0]);
        copy_out(scratch.data(), streams[0]);
    };
    const auto all_at_once = [&] {
        both_copies();
        compute(busy.data(), streams[2]);
    };

    // Overlap gains most when the kernel takes as long as the two copies do together.
    const double copying = median_seconds(both_copies);
    for (int attempt = 0; attempt < 2; ++attempt) {
        const double computing = median_seconds([&] { compute(busy.data(), streams[2]); });
        rounds = static_cast<int>(std::clamp(rounds * copying / computing, 1.0, 50'000.0));
    }
    given(text("n = ", n, ", rounds = ", rounds));

    std::vector<size_t> positions;
    std::vector<Key> keys;
    run_race({
        .unit = "GB/s",
        .work = 2.0 * static_cast<double>(in.bytes()),
        // Filling the whole input would take far longer than copying it.
        .prepare =
            [&] {
                positions = random_positions(n, 1024);
                for (const size_t at : positions) {
                    in.data()[at] = static_cast<Key>(random_bits());
                    out.data()[at] = 0;
                }
                keys.clear();
                for (const size_t at : positions) keys.push_back(in.data()[at]);
            },
        .answer = [&] { scramble_all(n, rounds, in.data(), out.data(), scratch.data()); },
        .verify =
            [&] {
                std::vector<Key> results;
                std::vector<Key> expected;
                for (const size_t at : positions) results.push_back(out.data()[at]);
                for (const Key key : keys) expected.push_back(scrambled(key, rounds));
                expect_all_close(results, expected, {}, "a sample of out");
            },
        .baseline = {"doing the stages in turn", in_turn},
        .ceiling = {"running all three at once", all_at_once},
        .share = sound_share(),
        // A link that is busy both ways may vary a good deal from one run to the next.
        .beyond_belief = 2,
    });
}
