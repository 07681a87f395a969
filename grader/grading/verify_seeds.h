#pragma once

#include "grading/verify.h"

namespace warpwise {

/// The subjects that verify_seeds() proves: the reference and the alternatives.
std::vector<std::string> sound_subjects_of(const Exercise& exercise);

/// Proves that the reference and each alternative pass on `seeds` seeds in a row, from the options' own. Each is built
/// once. Nothing is timed, given to nvcc or run on a GPU.
std::vector<Claim> verify_seeds(const Exercise& exercise, const GradeOptions& options, size_t seeds,
                                const Selection& selection);

}  // namespace warpwise
