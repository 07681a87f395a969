#pragma once

#include <vector>

#include "emulator/estimate/costs.h"

/// What can be known of a function before it runs.
namespace warpwise::emulator::estimate {

/// How a loaded value bears on what the kernel does next.
enum class Steering : uint8_t { none, branches, addresses_or_loops };

struct Loop {
    uint32_t first_rank = 0, end_rank = 0;  ///< of its basic blocks: see ptx/control_flow.h
    unsigned instructions = 0;
    bool has_inner_loop = false;
    bool polls = false;           ///< it ends by what a volatile or atomic access to global memory finds
    bool has_other_exit = false;  ///< by something other than a comparison of integers

    std::vector<std::pair<ptx::Slot, ptx::Slot>> exit_tests;  ///< the integers that are compared
    std::vector<ptx::Slot> counters;                          ///< registers that it only adds to, or copies

    bool holds(uint32_t rank) const { return first_rank <= rank && rank < end_rank; }
};

/// One instruction.
struct PlanStep {
    InstructionCost cost;
    std::vector<uint32_t> reads, writes;  ///< registers, by row
    uint32_t rank = 0;
    int heads_loop = -1;
    double branch_share = 1;    ///< for a branch, the share of its turns on which ptxas leaves it in
    bool ends_stretch = false;  ///< ptxas moves no load above it
    Steering steering = Steering::none;

    /// For one of several neighbouring loads from shared memory that ptxas can join: their bytes, and its own offset.
    uint8_t joined_bytes = 0, joined_offset = 0;

    // From the blocks that have been measured.
    Usage usage{};
    SiteId line = 0;
    bool stores = false, is_local = false;
};

struct Plan {
    Plan(const ptx::Code& code, const Card& card);

    const ptx::Code& code;
    std::vector<PlanStep> steps;  ///< as the code's instructions
    std::vector<Loop> loops;
};

/// Fills in `loops`, and each step's `rank` and `heads_loop`.
void find_loops(Plan& plan);

/// Fills in each step's `steering`. It needs the loops.
void find_steering(Plan& plan);

/// Whether this branch can leave the loop.
bool leaves(const Plan& plan, const ptx::Instruction& branch, const Loop& loop);

}  // namespace warpwise::emulator::estimate
