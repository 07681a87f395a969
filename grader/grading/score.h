#pragma once

#include "report/result.h"

namespace warpwise {

/// Works out the points from the checks. A failed gate (a check worth nothing) forfeits them all, technique and speed
/// count only for correct code, and what could not be measured counts in neither the score nor the maximum.
void add_up(Result& result);

}  // namespace warpwise
