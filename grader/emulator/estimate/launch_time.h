#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "emulator/estimate/sampler.h"
#include "emulator/estimator.h"

namespace warpwise::emulator::estimate {

/// What the sampled blocks of a launch come to.
struct Sample {
    Occupancy occupancy;
    BlockTime mean, longest;
    std::vector<const PlanStep*> steps;  ///< that have run
    MemoryTraffic traffic;
    Atomics::Queue atomics;
    Doubts doubts;
    bool waits_together = false;  ///< the warps of a block do, at barriers or for the same lines
    double spilt_share = 0;       ///< accesses to spilt registers, for each instruction
};

// clang-format off
/// X(enumerator, the name that users see). docs/reference/estimates.md describes each.
#define WARPWISE_LIMITS(X) \
    X(memory, "memory-bandwidth") X(l2, "l2-bandwidth") X(l1, "l1-and-shared-memory") X(issue, "instruction-issue") \
    X(integer_unit, "integer-unit") X(special_unit, "special-function-unit") X(double_unit, "double-precision") \
    X(tensor_unit, "tensor-cores") X(atomics, "atomics") X(block_starts, "block-starts") X(link, "link") \
    X(latency, "latency") X(uncoalesced, "uncoalesced-access") X(conflicts, "bank-conflicts") \
    X(local_memory, "local-memory") X(divergence, "divergence") X(few_blocks, "too-few-blocks") X(no_overlap, "no-overlap") X(launches, "launches") X(allocation, "allocation")
// clang-format on

enum class Limit : uint8_t {
#define WARPWISE_ENUMERATOR(enumerator, name) enumerator,
    WARPWISE_LIMITS(WARPWISE_ENUMERATOR)
#undef WARPWISE_ENUMERATOR
};

inline const char* name_of(Limit limit) {
#define WARPWISE_NAME(enumerator, name) name,
    constexpr const char* names[] = {WARPWISE_LIMITS(WARPWISE_NAME)};
#undef WARPWISE_NAME
    return names[static_cast<int>(limit)];
}

/// For each limit up to `latency`, the seconds that the launch would take if that were the only one. Those after it are
/// reasons why one of these is tight, or are the host's.
struct Floors : std::array<double, static_cast<size_t>(Limit::latency) + 1> {
    double& operator[](Limit limit) { return at(static_cast<size_t>(limit)); }
    double operator[](Limit limit) const { return at(static_cast<size_t>(limit)); }

    /// Of those before `end`.
    Limit highest(Limit end) const {
        return static_cast<Limit>(std::max_element(begin(), begin() + static_cast<long>(end)) - begin());
    }
};

struct LaunchTime {
    Seconds seconds;
    Floors floors{};
    Limit limit = Limit::latency;  ///< one of the floors
    double load = 0;               ///< the share of the card's tightest resource that it uses
    double fill = 0;               ///< the share of the card's room for blocks that it takes
};

LaunchTime time_launch(const Sample& sample, const Card& card);

/// What holds an operation back.
struct Cause {
    Limit limit = Limit::latency;
    std::string place;
    std::string words;  ///< a clause, as in "each warp's store at line 14 touches 32 sectors"
};

Cause explain(const Sample& sample, const LaunchTime& time, const Operation& launch, const Card& card);

/// To two or three figures, as in "3.5" and "1.2 million".
std::string about(double number);
std::string about_bytes(double bytes);

}  // namespace warpwise::emulator::estimate
