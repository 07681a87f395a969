#pragma once

#include "support/files.h"

namespace warpwise {

/// Markdown with each {bench} role replaced by the figure that the course has on record, as the site shows it.
std::string with_recorded_figures(const std::string& markdown, const fs::path& course_root);

}  // namespace warpwise
