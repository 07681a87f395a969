#pragma once

#include "report/json.h"
#include "report/terminal.h"

namespace warpwise {

/// The emulator's counts (`kernels`, `operations` and `transfers`) as tables.
std::string render_profile(const Json& profile, const Style& style);

/// Counts by line, each under its source.
std::string render_lines(const Json& lines, const Style& style);

}  // namespace warpwise
