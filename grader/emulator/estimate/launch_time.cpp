#include "emulator/estimate/launch_time.h"

#include <cmath>

namespace warpwise::emulator::estimate {
namespace {

constexpr double ns = 1e-9;
constexpr double us = 1e-6;

/// How many times faster, and slower, than its estimate a launch may be. There are more ways to be slower.
struct Spread {
    double faster, slower;
};
constexpr Spread spread_at_bandwidth{1.12, 1.3};
constexpr Spread usual_spread{1.45, 1.6};
constexpr Spread spread_in_caches{1.45, 2};
constexpr Spread spread_of_guess{2, 3};

/// As `order` grows, this goes from the sum of the times to the longer of them.
double overlapped(double a, double b, double order) {
    const double longer = std::max(a, b);
    return longer == 0 ? 0 : longer * std::pow(std::pow(a / longer, order) + std::pow(b / longer, order), 1 / order);
}

/// For `blocks` like this one on an SM, `resident` at a time.
Floors floors_on_multiprocessor(const BlockTime& block, double blocks, double resident, const Sample& sample,
                                const Card& card) {
    const Usage& usage = block.usage;
    const double cycle = ns / card.clock_ghz;
    const double on_scheduler = blocks * cycle / std::min(schedulers, resident * sample.occupancy.warps_per_block);
    const double spills = sample.spilt_share * usage[executions];

    Floors floors{};
    floors[Limit::issue] = on_scheduler * (usage[issue_cycles] + spills);
    floors[Limit::integer_unit] = on_scheduler * std::max(usage[logic_cycles], usage[product_cycles]);
    floors[Limit::special_unit] = on_scheduler * usage[special_cycles];
    floors[Limit::double_unit] = on_scheduler * usage[double_cycles];
    floors[Limit::tensor_unit] = on_scheduler * usage[tensor_cycles];
    floors[Limit::l1] = blocks * cycle * (usage[l1_cycles] + spills * card.l1_request_cycles);
    floors[Limit::l2] = blocks * cycle * usage[l2_bytes] / card.multiprocessor_bytes_per_cycle;
    // Warps that end early make room for further blocks.
    const double waiting = std::max(std::ceil(blocks / resident) * (block.mean_waiting_cycles + card.block_latency),
                                    std::ceil(blocks / std::max(resident, sample.occupancy.most_resident)) *
                                        (block.waiting_cycles + card.block_latency));
    floors[Limit::latency] = waiting * cycle;
    return floors;
}

/// A warp's waiting is hidden by other warps' work, the better the more of them run independently of it.
double combined(const Floors& floors, double resident, const Sample& sample, const Card& card) {
    // The warps of a short block start and wait together, as if it had a barrier.
    const bool are_in_step = sample.waits_together || sample.mean.cycles < 2 * card.wide_memory_latency;
    const double independent = are_in_step ? resident : resident * sample.occupancy.warps_per_block / schedulers;
    constexpr double best_order = 3;
    const double order = std::clamp(1 + std::log2(independent) / 2, 1.0, best_order);
    return overlapped(floors[floors.highest(Limit::latency)], floors[Limit::latency], order);
}

Seconds range_around(double seconds, const LaunchTime& time, const Sample& sample, const Card& card) {
    const bool is_in_caches = time.limit == Limit::latency || time.limit == Limit::l2 || time.limit == Limit::memory;
    Spread spread = is_in_caches ? spread_in_caches : usual_spread;
    const bool is_streaming = sample.traffic.lines + sample.traffic.patched_lines == 0;
    if (is_streaming && time.floors[Limit::memory] * spread_at_bandwidth.faster > seconds) spread = spread_at_bandwidth;
    if (sample.doubts.guesses || sample.doubts.polls || sample.spilt_share > 0) spread = spread_of_guess;
    Seconds range{seconds / spread.faster, seconds, seconds * spread.slower};

    // At worst the blocks take turns, each hearing from the one before it through L2.
    if (sample.doubts.polls)
        range.most += sample.occupancy.blocks * (card.fence_latency + 2 * card.l2_latency) * ns / card.clock_ghz;
    return range;
}

}  // namespace

LaunchTime time_launch(const Sample& sample, const Card& card) {
    const Occupancy& occupancy = sample.occupancy;
    const Usage& usage = sample.mean.usage;

    Floors floors =
        floors_on_multiprocessor(sample.mean, occupancy.blocks_on_busiest, occupancy.resident, sample, card);
    const double l2_time = std::max(usage[l2_bytes] / card.l2_bytes_per_ns, usage[l2_ns]);
    floors[Limit::l2] = std::max(floors[Limit::l2], occupancy.blocks * l2_time * ns);
    floors[Limit::memory] = std::max(sample.traffic.bytes / card.memory_bytes_per_ns,
                                     sample.traffic.lines / card.memory_lines_per_ns +
                                         sample.traffic.patched_lines / card.patched_lines_per_ns) *
                            ns;
    floors[Limit::atomics] = sample.atomics.ns * ns;
    floors[Limit::block_starts] = occupancy.blocks / card.blocks_per_ns * ns;
    floors[Limit::link] = occupancy.blocks * usage[link_bytes] / card.upload_bytes_per_ns * ns;
    double seconds = combined(floors, occupancy.resident, sample, card);

    // One block may outlast all the others.
    const Floors alone = floors_on_multiprocessor(sample.longest, 1, 1, sample, card);
    if (const double longest = combined(alone, 1, sample, card); longest > seconds) {
        seconds = longest;
        for (size_t i = 0; i < floors.size(); ++i) floors.at(i) = std::max(floors.at(i), alone.at(i));
    }

    LaunchTime time{.floors = floors, .limit = floors.highest(Limit::latency)};
    const double busy_share = std::min(1.0, occupancy.blocks / card.multiprocessors);
    time.load = floors[time.limit] / seconds * (time.limit == Limit::memory ? 1 : busy_share);
    time.fill =
        busy_share * occupancy.resident * occupancy.warps_per_block * warp_size / card.threads_per_multiprocessor;
    if (occupancy.blocks_on_busiest > occupancy.resident) time.fill = 1;
    if (floors[Limit::latency] > floors[time.limit]) time.limit = Limit::latency;

    time.seconds = range_around(seconds + card.empty_kernel_us * us, time, sample, card);
    return time;
}

}  // namespace warpwise::emulator::estimate
