#pragma once

#include "report/json.h"
#include "toolchain/places.h"

namespace warpwise {

/// Gathers the emulator's counts into `kernels`, `operations` and `transfers`, adding up each kernel's by source line.
Json read_profile(const std::vector<Json>& records, Places& places);

}  // namespace warpwise
