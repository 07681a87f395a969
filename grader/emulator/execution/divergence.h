#pragma once

#include <span>

#include "emulator/execution/thread.h"

/// Finds threads that disagree about a barrier or a warp call.
namespace warpwise::emulator {

/// For a block in which no thread can run: reports a divergence if there is one. False if the block cannot go on.
bool check_convergence(std::span<const Thread> threads);

/// Reports a lane that makes a warp call with a mask that leaves it out, and abandons the launch.
void check_own_lane(const Thread& thread, SiteId site, uint32_t mask);

}  // namespace warpwise::emulator
