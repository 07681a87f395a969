#pragma once

#include <vector>

#include "report/json.h"
#include "toolchain/places.h"

namespace warpwise {

/// Gives the check the estimate that its race reported, or else the reason why there is none.
void read_race_estimate(const Json& record, Places& places, Check& check);

/// A whole program's estimate, as docs/reference/json.md has it, but for its card.
Json read_program_estimate(const Json& record, Places& places);

/// What a reader should know besides.
std::vector<std::string> notes_on_estimate(const Json& record, Places& places);

}  // namespace warpwise
