#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "child/card.h"

/// What the microbenchmarks share.
namespace warpwise::calibration {

constexpr int lanes = 32;
constexpr int block_size = 256;
constexpr size_t mebibyte = 1 << 20;

inline void require(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::printf("%s\n", cudaGetErrorString(status));
    std::exit(1);
}

/// The median of several runs after a warm-up, by the host's clock, until the device is idle.
template <class Run>
double nanoseconds(const Run& run) {
    constexpr int rounds = 9;
    using Clock = std::chrono::steady_clock;

    std::vector<double> times;
    for (int round = 0; round <= rounds; ++round) {
        const Clock::time_point start = Clock::now();
        run();
        require(cudaDeviceSynchronize());
        require(cudaGetLastError());
        if (round > 0) times.push_back(std::chrono::duration<double, std::nano>(Clock::now() - start).count());
    }
    std::sort(times.begin(), times.end());
    return times[rounds / 2];
}

/// What one more of `count` takes, so that the cost of launching and waiting drops out.
template <class Run>
double nanoseconds_each(size_t count, const Run& run) {
    return (nanoseconds([&] { run(2 * count); }) - nanoseconds([&] { run(count); })) / static_cast<double>(count);
}

/// Enough blocks of `block_size` to fill the card once.
inline int full_grid(const Card& card) {
    return static_cast<int>(card.multiprocessors * card.threads_per_multiprocessor / block_size);
}

__device__ inline unsigned scrambled(unsigned x) {
    x = (x ^ x >> 16) * 0x7FEB352DU;
    x = (x ^ x >> 15) * 0x846CA68BU;
    return x ^ x >> 16;
}

}  // namespace warpwise::calibration
