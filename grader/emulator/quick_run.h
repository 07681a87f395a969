#pragma once

#include <cstdint>

/// A quick run works out every value, but checks only bounds, arithmetic and calls, as `run --unchecked` does: it
/// looks for no races or unset values, and counts nothing. It cannot be undone: the harness forks for it.
namespace warpwise::emulator {

extern bool is_quick_run;

/// New memory is full of this, which is not a number in a float, so that a value which was never set spoils a result.
constexpr int quick_poison = 0xFF;

/// What starting a thread costs, or letting it go on from a barrier, beside one of its steps.
constexpr uint64_t steps_per_switch = 6;

/// `steps_left` is counted down, by kernels and host code alike. Rather than go past it, the run ends with a pass.
void begin_quick_run(uint64_t& steps_left);

uint64_t quick_steps_left();
void spend_quick_steps(uint64_t steps);

}  // namespace warpwise::emulator
