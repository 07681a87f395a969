#pragma once

#include <functional>
#include <string>
#include <vector>

#include "warpwise/checks.h"

/// @file
/// Timing an answer beside a baseline and a ceiling, all measured in the same run.

namespace warpwise {

/// Something to time.
struct Contestant {
    std::string name;           ///< as in "one block"
    std::function<void()> run;  ///< it may return before the GPU has finished
    double work = 0;            ///< in the race's unit; 0 for the same as the answer's

    /// In place of `run`, for a peer in another process: the seconds of each of its runs, or none if it is not installed.
    std::function<std::vector<double>()> time_itself{};
};

/// A speed check. The threshold is the geometric mean of the baseline's rate and `share` of the ceiling's.
struct Race {
    std::string unit;  ///< of a billion units of work a second: "GB/s"
    double work = 0;   ///< what one run of the answer does: bytes moved, interactions...

    std::function<void()> prepare;  ///< makes fresh inputs and poisons the outputs, before every run
    std::function<void()> answer;   ///< calls the student's code
    std::function<void()> verify;   ///< fails the check unless the run just timed was right

    Contestant baseline;  ///< the rung below
    Contestant ceiling;   ///< what this hardware can do at best
    double share = 0;     ///< the part of the ceiling that a sound answer reaches

    /// An answer this many times faster than the ceiling has not done the work, and is rejected.
    double beyond_belief = 1.5;

    std::vector<Contestant> peers;  ///< libraries, timed by `warpwise bench` alone

    std::string label;  ///< tells a check's races apart in the benchmark, as in "4096"

    /// For work in which launches are steered by the results of earlier ones, which an estimate cannot sample. It makes
    /// all later calls use a problem that is `divisor` times smaller, a power of 4 up to 256, in the same arrays. The
    /// estimate then runs small problems whole, and extrapolates. It is never called on a GPU.
    std::function<void(int divisor)> shrink;

    /// With `shrink`: the answer is not even tried at full size, because a launch that was left out might end it early.
    bool needs_every_launch = false;
};

/// Runs the race and passes or fails the check. If, on this hardware, a sound answer would be less than 1.4 times as
/// fast as the baseline, it fails only an answer under 0.75 of the baseline's speed, and is skipped for any other.
void run_race(const Race& race);

/// Whether this is `warpwise bench`.
bool benchmarking();

/// Whether this is `--estimate`. Launches are then sampled, so values mean nothing, and a race's `verify` is not called.
bool estimating();

/// How long the call takes, until the hardware is idle. Under `--estimate` that is an estimate, which no other clock gives.
double seconds_of(const std::function<void()>& run);

/// Under `warpwise bench`, times the race and rules on nothing but its results. Otherwise it does nothing.
void bench_only(const Race& race);

/// Stops the optimiser from dropping work whose result is not used.
inline void keep(const void* result) { asm volatile("" : : "r"(result) : "memory"); }

}  // namespace warpwise
