#pragma once

namespace warpwise::child {

constexpr int never = -1;

/// How many more allocations succeed before all fail, while a check tries an answer with no memory left.
inline int allocations_until_failure = never;

/// Called once for each allocation that may fail.
inline bool allocation_fails() {
    if (allocations_until_failure <= 0) return allocations_until_failure != never;
    --allocations_until_failure;
    return false;
}

}  // namespace warpwise::child
