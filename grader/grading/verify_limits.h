#pragma once

#include "course/exercise.h"

/// Holds an exercise's task and checks to the `[limits]` of its manifest.
namespace warpwise {

/// The limits that the task does not show, each as in "n = 50,000,000".
std::vector<std::string> limits_not_shown(const Exercise& exercise, std::string_view task);

/// The limits that none of these checks asked for, written likewise.
std::vector<std::string> limits_not_tried(const Exercise& exercise, const std::vector<Check>& checks);

}  // namespace warpwise
