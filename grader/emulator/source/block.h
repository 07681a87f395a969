#pragma once

#include <span>

#include "emulator/execution/kernels.h"
#include "emulator/execution/thread.h"
#include "warpwise_cuda/kernel.h"

namespace warpwise::emulator {

/// Runs one block of the running launch to its end, or until its threads have taken about `most_steps` in all.
BlockRun run_threads(const warpwise_cuda::KernelBody& body, uint64_t most_steps);

/// Runs one thread of a block by itself. Barriers let it through, and in a warp call every lane has its operand.
BlockRun run_one_thread(const warpwise_cuda::KernelBody& body, unsigned index, uint64_t most_steps);

/// Leaves the running thread, and ends its block with this error.
[[noreturn]] void abandon_block(cudaError_t error);

/// Waits for the rest of the block. Returns how many threads arrived, and how many of them with a true predicate.
struct Arrivals {
    unsigned threads;
    unsigned true_predicates;
};
Arrivals wait_at_barrier(Thread& thread, SiteId site, bool predicate);

/// Waits for the other lanes in `mask`. Returns the lanes that took part and each one's operand, valid until the
/// thread next waits.
struct WarpExchange {
    uint32_t lanes;
    uint64_t operands[warp_size];
    uint64_t marks[warp_size];  ///< of a shuffle's values
};
const WarpExchange& wait_at_warp_call(Thread& thread, SiteId site, WarpCall call, uint32_t mask, uint64_t operand);

}  // namespace warpwise::emulator
