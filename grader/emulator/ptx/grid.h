#pragma once

#include "emulator/ptx/block.h"

/// Blocks start in order, and each runs to its end unless it waits for another. Then it is set aside, and more start, up
/// to as many as the device holds. A checked run has one worker, and so the same schedule every time. An unchecked one
/// has a worker on each core.
namespace warpwise::emulator::ptx {

cudaError_t run_grid(Launch& launch, uint64_t most_resident);

/// For a dry run.
BlockRun run_one_block(Launch& launch, uint64_t index, uint64_t most_steps);

}  // namespace warpwise::emulator::ptx
