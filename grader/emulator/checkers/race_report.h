#pragma once

#include "emulator/checkers/shadow.h"
#include "emulator/diagnostics.h"
#include "emulator/observer.h"

namespace warpwise::emulator {

/// Puts into words the race between an access that is being made, at `address`, and an earlier one.
Diagnostic describe_race(const Access& access, uintptr_t address, Stamp earlier, bool earlier_wrote);

/// The same for an access to memory from cudaMallocAsync that nothing orders after the allocation.
Diagnostic describe_early_use(const Access& access);

}  // namespace warpwise::emulator
