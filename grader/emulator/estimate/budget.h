#pragma once

#include <functional>
#include <string>

/// Keeps the estimate of an answer short, whatever the answer does.
namespace warpwise::emulator::estimate {

// Effort is counted and not timed, so that an answer is cut off at the same place on any machine. Its unit is about a
// second of one core.
constexpr double effort_of_call = 6e-6;  ///< any, of CUDA
constexpr double effort_of_allocation = 40e-6;
constexpr double effort_of_byte = 0.3e-9;  ///< that is copied or filled
constexpr double effort_of_instruction = 7e-9;
constexpr double effort_of_sample = 1.5e-3;
constexpr double effort_of_sampled_instruction = 50e-9;
constexpr double effort_of_turn = 20e-6;  ///< from one host thread to another
constexpr double effort_of_thread = 100e-6;
constexpr double effort_of_look = 200e-6;  ///< at a thread that may be stalled

/// A launch, a copy or an event. It has to be put in order with the work of every stream.
double effort_of_operation();

/// Choosing the host thread that runs next. Each may wait for any stream.
double effort_of_choice(size_t threads);

class Budget {
public:
    /// Makes the call, and counts its effort. Ends the process if the call's own code runs too long.
    void apply_to(const std::function<void()>& call);

    /// Spends the effort, and says whether there was so much left. Outside such a call, all is free.
    bool covers(double effort, bool is_on_kernel);

    bool has_half_left() const;
    bool is_mostly_on_kernels() const { return 2 * on_kernels_ > spent_; }

private:
    bool applies_ = false;
    double spent_ = 0;
    double on_kernels_ = 0;
};

/// Ends the process, with this as the result of its race.
[[noreturn]] void end_without_estimate(const std::string& reason);

}  // namespace warpwise::emulator::estimate
