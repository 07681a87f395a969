#pragma once

#include <functional>
#include <string>

/// Keeps the estimate of an answer short, whatever the answer does.
namespace warpwise::emulator::estimate {

// Effort is counted and not timed, so that an answer is cut off at the same place on any machine. Its unit is about a
// second of one core.
constexpr double effort_of_allocation = 40e-6;
constexpr double effort_of_byte = 0.3e-9;  ///< that is copied or filled
constexpr double effort_of_instruction = 7e-9;
constexpr double effort_of_sample = 1.5e-3;
constexpr double effort_of_sampled_instruction = 50e-9;

/// A launch, a copy or an event. It has to be put in order with the work of every stream.
double effort_of_call();

class Budget {
public:
    /// Makes the call, and counts its effort. Ends the process if the call's own code runs too long.
    void apply_to(const std::function<void()>& call);

    /// Spends the effort, and says whether there was so much left. Outside such a call, all is free.
    bool covers(double effort);

    bool has_half_left() const;

private:
    bool applies_ = false;
    double spent_ = 0;
};

/// Ends the process, with this as the result of its race.
[[noreturn]] void end_without_estimate(const std::string& reason);

}  // namespace warpwise::emulator::estimate
