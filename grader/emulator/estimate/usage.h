#pragma once

#include <array>
#include <cstddef>

namespace warpwise::emulator::estimate {

constexpr double schedulers = 4;  ///< in an SM
constexpr unsigned sector_size = 32;
constexpr unsigned line_size = 128;

/// What an instruction asks of the card.
enum Resource : size_t {
    executions,  ///< by warps
    active_lanes,

    // Cycles of one scheduler, or of a unit behind it.
    issue_cycles,
    logic_cycles,
    product_cycles,
    special_cycles,
    double_cycles,
    tensor_cycles,

    l1_cycles,        ///< of the whole SM's L1 cache and shared memory
    conflict_cycles,  ///< of those, the ones that conflicts add
    stall_cycles,     ///< for which its warp waits for the result

    requests,  ///< to global or shared memory
    sectors,
    ideal_sectors,
    wavefronts,

    l2_bytes,
    l2_ns,          ///< of the whole L2 cache, for the lines that are looked up in it
    fetched_bytes,  ///< that neither cache is known to hold
    atomic_lanes,
    link_bytes,  ///< in pinned host memory
    resource_count
};

struct Usage : std::array<double, resource_count> {
    Usage& operator+=(const Usage& other) {
        for (size_t i = 0; i < size(); ++i) (*this)[i] += other[i];
        return *this;
    }
};

}  // namespace warpwise::emulator::estimate
