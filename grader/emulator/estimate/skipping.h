#pragma once

#include <vector>

#include "emulator/estimate/plan.h"
#include "emulator/ptx/warp.h"

namespace warpwise::emulator::estimate {

/// Takes one warp through a long loop in a few turns. A first window of turns shows how fast the loop's counters move,
/// and so how many turns are left. A second stands for most of those, which are then skipped by moving the counters on.
///
/// Nothing here depends on the warp but its exit tests, so the warps of a block pass the same barriers.
class LoopSkipper {
public:
    enum class Event { none, window_begins, window_ends };

    /// The warp has come to the top of the loop.
    Event begin_turn(ptx::Warp& warp, const Loop& loop, ptx::Lanes lanes);

    /// It has entered the loop afresh, or some lanes have left it.
    void restart() { turn_ = skipped_ = 0; }
    void enter() {
        restart();
        turns_in_all_ = 0;
    }

    bool is_in_window() const { return skipped_ != 0; }

    /// For how many turns each of the second window's stands.
    double weight() const { return weight_; }

    /// The loop might have ended sooner, by a test that cannot be foreseen.
    bool is_guess() const { return is_guess_; }

private:
    using Values = std::vector<ptx::PerLane<int64_t>>;  ///< for each exit test the difference, and then each counter

    void read(const ptx::Warp& warp, const Loop& loop, Values& values) const;
    bool is_steady(size_t value, uint64_t window) const;
    uint64_t turns_left(const Loop& loop, uint64_t window);
    void skip(ptx::Warp& warp, const Loop& loop, uint64_t window) const;

    uint64_t turn_ = 0, turns_in_all_ = 0, skipped_ = 0;
    ptx::Lanes lanes_ = 0;
    double weight_ = 1;
    bool is_guess_ = false;
    Values first_, second_, last_;  ///< at the top of turns 1 and 2, and after the first window
};

}  // namespace warpwise::emulator::estimate
