#pragma once

#include "course/figures.h"
#include "grading/grade.h"

namespace warpwise {

/// Counts the reference, estimates it for each shipped card, and times it if this machine can. A measured share that
/// cannot be had here is kept from the figures that the exercise has.
ReferenceFigures work_out_figures(const Exercise& exercise, const GradeOptions& options);

}  // namespace warpwise
