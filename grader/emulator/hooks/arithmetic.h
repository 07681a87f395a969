#pragma once

#include "emulator/sites.h"

namespace warpwise::emulator {

/// x86-64 traps at such a division. Arm does not, so there the compiler checks each divisor.
/// Reports it, and goes on, as a GPU would.
void note_division_by_zero(SiteId site);

/// Reports it where the program cannot go on.
[[noreturn]] void report_division_by_zero(SiteId site);

}  // namespace warpwise::emulator
