#pragma once

#include "report/terminal.h"

namespace warpwise {

/// The answer's counts beside the reference's, and with `by_line`, those of each of its lines. Empty if it has none.
std::string render_counts(const Result& result, const Style& style, bool by_line);

}  // namespace warpwise
