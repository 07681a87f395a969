#pragma once

#include "report/json.h"
#include "report/terminal.h"

/// Medals and estimates in words. An estimate is always called one.
namespace warpwise {

/// As in "gold" or "silver, estimated"; a measured medal comes first. Empty if there is neither.
std::string medal_words(Medal measured, Medal estimated);

/// What a speed check has to say beyond its own message: its medal, and its estimate or why there is none.
std::string render_speed(const Check& check, const Style& style, size_t indent);

/// What follows the points in a verdict's line, as in "; gold medal".
std::string speed_in_brief(const Result& result);

/// For `run --estimate`.
std::string render_program_estimate(const Json& estimate, const Style& style);

}  // namespace warpwise
