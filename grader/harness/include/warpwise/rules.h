#pragma once

#include "warpwise/cuda.h"

/// @file
/// Rules that many tasks state, and the lessons of earlier chapters. On a GPU, where nothing is counted, all pass. Each
/// message names a line.

namespace warpwise {

/// The place at which `cost` is highest. There must have been a launch.
PlaceCounts costliest_place(const Profile& profile, const std::function<double(const Counts&)>& cost);

/// The place at which one of the counts is highest.
PlaceCounts costliest_place(const Profile& profile, uint64_t Counts::*count);

/// The launch that moves the most bytes of global memory. There must have been a launch.
const KernelProfile& main_launch(const Profile& profile);

/// Fails unless the launch that does the most gives work to more than one block.
void expect_many_blocks(const Profile& profile);

/// Fails if most of the work is done by blocks of less than a warp. Unlike the next, it suits a narrow input.
void expect_warp_in_block(const Profile& profile);

/// Fails if most of the work is done by blocks of less than a warp, or by a few lanes of each warp.
void expect_full_warps(const Profile& profile);

/// Fails if reads of shared memory, or writes, take more than `most_ways` times the passes that they would without
/// bank conflicts.
void expect_few_bank_conflicts(const Profile& profile, double most_ways);

/// Fails if a launch waits on a few threads, fewer than a warp, one of which makes more than `most_accesses`.
void expect_no_serial_tail(const Profile& profile, uint64_t most_accesses);

/// What earlier chapters taught, with limits so generous that only an answer which ignores a lesson meets them. A limit
/// of 0 leaves that lesson out, for an exercise that comes before it.
struct Lessons {
    bool full_warps = true;
    uint64_t serial_accesses = 256;  ///< for expect_no_serial_tail()
    double sector_slack = 3;         ///< for expect_coalesced()
    double bank_ways = 12;           ///< for expect_few_bank_conflicts()
};

/// Holds an answer to those. Give it the profile of a problem large enough to fill several blocks.
void expect_earlier_lessons(const Profile& profile, const Lessons& lessons = {});

/// Fails if kernels read or write more than `most_bytes` of pinned host memory, which crosses the bus as a copy does.
void expect_no_mapped_memory(const Profile& profile, uint64_t most_bytes = 0);

/// Fails if the host does any step of the work, such as adding up the blocks' results.
void expect_no_help_from_host(const Profile& profile);

/// Fails if there are more than `most` allocations of device, managed or pinned memory.
void expect_few_allocations(const Profile& profile, size_t most);

/// Fails if the host waits for the device more than `most` times. A blocking copy and cudaFree wait too.
void expect_few_waits(const Profile& profile, size_t most);

/// Fails if a block watches memory for another block's write.
void expect_independent_blocks(const Profile& profile);

}  // namespace warpwise
