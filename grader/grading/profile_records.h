#pragma once

#include "report/json.h"
#include "toolchain/places.h"

namespace warpwise {

/// Gathers the emulator's counts into `kernels`, `operations` and `transfers`, adding up each kernel's by source line.
Json read_profile(const std::vector<Json>& records, Places& places);

/// The `counts` records of one check.
std::vector<InputCounts> read_input_counts(const std::vector<Json>& records, const std::string& check, Places& places);

/// The record without its type, and with its place as a file and a line.
Json located(Json record, Places& places);

/// Counts by place, added up by line of the author's.
Json by_line(const Json& counted_places, Places& places);

}  // namespace warpwise
