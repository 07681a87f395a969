#pragma once

#include "emulator/sites.h"

namespace warpwise::emulator {

/// x86-64 traps at such a division. Arm does not, so there the compiler checks each divisor.
[[noreturn]] void report_division_by_zero(SiteId site);

}  // namespace warpwise::emulator
