#pragma once

#include <vector>

#include "grading/grade.h"

namespace warpwise {

/// One answer's speed checks, with their estimates, and their timings if it was run on a GPU.
struct Trial {
    const Exercise* exercise;
    std::string name;  ///< as `verify` has it
    Answer answer;
    Result result;
    double seconds = 0;  ///< that the estimate took on one core, with its compiling
};

/// Estimates every answer in these exercises' solutions that `verify` proves correct, and times it if there is a GPU.
/// One that would take minutes there is not timed.
std::vector<Trial> try_estimates(const std::vector<Exercise>& exercises, const CardFile& card,
                                 const GradeOptions& options);

}  // namespace warpwise
