#pragma once

#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <algorithm>
#include <random>

/// Four neighbouring elements for each thread, read one at a time, are let through.
constexpr double sector_slack = 4.5;

/// Well-mixed numbers that are the same on every seed, so that a costly check need be proved once.
inline std::vector<int> fixed_ints(int n, int low, int high) {
    std::mt19937 bits(n);
    std::vector<int> values(n);
    for (int& value : values) value = low + static_cast<int>(bits() % (high - low + 1));
    return values;
}

/// What real data has, and random numbers do not: long stretches that are all `low`, all 0 or all `high`, that repeat
/// every few elements, that cancel in pairs where `low` allows, or that rise.
inline std::vector<int> patterned_ints(int low, int high) {
    constexpr int stretch = 8192;
    std::vector<int> values;
    const auto repeat = [&](const std::vector<int>& pattern) {
        for (int i = 0; i < stretch; ++i) values.push_back(pattern[i % pattern.size()]);
    };
    for (const int value : {high, 0, low}) repeat({value});
    for (const int period : {2, 3, 4, 8, 16, 32}) repeat(fixed_ints(period, low, high));
    repeat({high / 2, std::max(low, -(high / 2))});
    repeat({high, 0, 0, 0, 0, 0, high});

    std::vector<int> rising = fixed_ints(stretch + 3, low, high);
    std::ranges::sort(rising);
    values.insert(values.end(), rising.begin(), rising.end());
    return values;
}

/// For try_past_capped_grid(): a thread that meets barriers costs the emulator several that do not.
constexpr uint64_t most_threads_tried = 270'000;

/// For try_many_lengths(): enough to take four million elements through a tree of barriers.
constexpr uint64_t steps_for_three_levels = 900'000'000;

/// The threads of the largest launch, busy or not.
inline uint64_t most_threads(const warpwise::Profile& profile) {
    uint64_t most = 0;
    for (const warpwise::KernelProfile& kernel : profile.kernels) {
        most = std::max(most, kernel.blocks() * kernel.threads_per_block());
    }
    return most;
}

/// Stores and atomic operations in device memory, by single threads.
inline uint64_t global_writes(const warpwise::Counts& counts) {
    return counts.global_stores + counts.global_atomics;
}

/// The task's largest n, and one just below it that fills no warp, block or wide load.
inline std::vector<int> longest_lengths() {
    const int most = static_cast<int>(warpwise::task_limit("n"));
    return {most, most - 61};
}

/// Fails unless several blocks share the work, and no thread makes more than `most_accesses`.
inline void expect_several_blocks(const warpwise::Profile& profile, uint64_t most_accesses) {
    warpwise::expect_parallel(profile, most_accesses);
    warpwise::expect_many_blocks(profile);
}

/// For a dry run: the lessons that a short array cannot show. There, a fixed grid leaves each
/// thread too few elements to have a stride, and a lone thread too few results to be slow.
inline void expect_lessons_at_length(const warpwise::Profile& profile) {
    using namespace warpwise;
    constexpr uint64_t most_serial_accesses = 5000;
    expect_no_serial_tail(profile, most_serial_accesses);
    for (const KernelProfile& kernel : profile.kernels) {
        if (kernel.counts.global_loads == 0) continue;
        Profile reading_the_input;
        reading_the_input.kernels = {kernel};
        expect_coalesced(reading_the_input, sector_slack);
        return;
    }
}
