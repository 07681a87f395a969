#pragma once

#include "classroom/results.h"

namespace warpwise {

/// The class's index.html: what needs a look, how the scores are spread, each exercise's commonest mistakes, and a
/// table of scores.
std::string render_overview(const Summary& summary, const Assignment& assignment,
                            const std::map<std::string, std::string>& unmatched);

}  // namespace warpwise
