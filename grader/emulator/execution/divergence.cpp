#include "emulator/execution/divergence.h"

#include <algorithm>
#include <cstdio>

#include "emulator/diagnostics.h"
#include "emulator/words.h"

namespace warpwise::emulator {
namespace {

using State = Thread::State;

constexpr const char* barrier_advice =
    "Every thread of a block must reach the same __syncthreads(), the same number of times. Move the barrier out of "
    "the `if`, or give the loop the same number of turns in every thread, and guard only the reads and writes.";
constexpr const char* mask_advice =
    "A mask names the lanes that make the call together. Let every lane reach it, giving spare lanes a harmless value, "
    "or work out the mask with __ballot_sync before the branch.";

std::string name_of(const Thread& thread) {
    const Operation& launch = *timeline.running();
    return thread_name(launch, thread.index, launch.running_block);
}

std::string mask_text(uint32_t mask) {
    char text[16];
    std::snprintf(text, sizeof text, "0x%08x", mask);
    return text;
}

void report_stuck_warp(std::span<const Thread> threads, const Thread& stuck) {
    Diagnostic diagnostic{Kind::barrier_divergence,
                          stuck.waiting_at,
                          capitalised(name_of(stuck)) + " waits here for the lanes in its mask, " +
                              mask_text(stuck.mask) + ", but some of them never make the same call.",
                          mask_advice,
                          {}};

    // Point out the first lane that is missing.
    for (const Thread& other : threads) {
        const bool is_in_mask = other.warp() == stuck.warp() && (stuck.mask >> other.lane() & 1) != 0;
        const bool made_same_call =
            other.state == State::at_warp_call && other.warp_call == stuck.warp_call && other.mask == stuck.mask;
        if (!is_in_mask || made_same_call || other.finished()) continue;
        diagnostic.related.push_back({other.waiting_at, name_of(other) + " is waiting here instead"});
        break;
    }

    report(diagnostic);
}

}  // namespace

bool check_convergence(std::span<const Thread> threads) {
    // Find the barrier that comes first in the program.
    const Thread* earliest = nullptr;
    for (const Thread& thread : threads) {
        if (thread.state == State::at_warp_call) {
            report_stuck_warp(threads, thread);
            return false;
        }
        if (thread.state != State::at_barrier) continue;
        if (earliest == nullptr ||
            (thread.waiting_at != earliest->waiting_at && sites.precedes(thread.waiting_at, earliest->waiting_at))) {
            earliest = &thread;
        }
    }
    if (earliest == nullptr) return true;

    // Every thread must be at that barrier, unless it has returned.
    const auto is_here = [&](const Thread& t) {
        return t.state == State::at_barrier && t.waiting_at == earliest->waiting_at;
    };
    const auto absent = std::find_if(threads.begin(), threads.end(),
                                     [&](const Thread& t) { return !is_here(t) && t.state != State::returned; });
    if (absent == threads.end()) return true;

    const std::string opening = "Only " + std::to_string(std::count_if(threads.begin(), threads.end(), is_here)) +
                                " of the block's " + std::to_string(threads.size()) +
                                " threads reach this barrier: " + name_of(*absent);
    if (absent->state == State::reached_end) {
        report({Kind::barrier_divergence,
                earliest->waiting_at,
                opening + " skips it and runs on to the end of the kernel. CUDA leaves that undefined, although "
                          "today's GPUs often let it pass.",
                barrier_advice,
                {}});
        return true;
    }

    report({Kind::barrier_divergence,
            earliest->waiting_at,
            opening + " is waiting at another one. On a GPU that can hang, or let threads through too early.",
            barrier_advice,
            {{absent->waiting_at, name_of(*absent) + " is waiting here"}}});
    return false;
}

void check_own_lane(const Thread& thread, SiteId site, uint32_t mask) {
    if ((mask >> thread.lane() & 1) != 0) return;
    report({Kind::barrier_divergence,
            site,
            capitalised(name_of(thread)) + " is lane " + std::to_string(thread.lane()) +
                " of its warp, but makes this call with the mask " + mask_text(mask) + ", which leaves it out.",
            "The first argument is a mask with one bit for each lane that takes part: 0xffffffff for a whole warp.",
            {}});
    abort_kernel(cudaErrorIllegalInstruction);
}

}  // namespace warpwise::emulator
