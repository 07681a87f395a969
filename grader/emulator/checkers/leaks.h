#pragma once

#include <functional>
#include <string>

namespace warpwise::emulator {

/// Set once the program has memory that the emulator cannot look through for pointers, or has left some to the
/// standard library. What came from plain `new` may then be in use, though nothing that can be seen points to it.
extern bool has_untracked_memory;

/// Set when the program calls exit(), which leaves its local variables alive.
extern bool exits_early;

/// Makes the call. If it allocates device or pinned memory that it neither frees nor keeps in a static variable, returns
/// the place of that allocation; otherwise nothing.
std::string place_leaked_by(const std::function<void()>& call);

}  // namespace warpwise::emulator
