#pragma once

#include "child/record.h"

namespace warpwise::child {

/// Reports a mistake, and ends the program as a sanitizer would.
[[noreturn]] void end_with(const Record& record);

}  // namespace warpwise::child
