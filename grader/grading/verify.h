#pragma once

#include "grading/grade.h"

namespace warpwise {

/// One claim about an exercise, such as "the starter fails".
struct Claim {
    std::string subject;
    CheckStatus status = CheckStatus::passed;  ///< skipped if it needs a timing that cannot be made here
    std::string detail;
    std::optional<Result> evidence;  ///< for a claim that failed
    std::optional<double> margin;    ///< speed over its threshold, where that was measured
};

/// The subjects to prove. A name is a subject, with or without its extension, or a folder of them.
struct Selection {
    std::vector<std::string> names;  ///< none stands for all

    bool has(const std::string& subject) const;
};

/// All that verify() can prove: "exercise", "starter", "reference", each sample by its name, and "app" if there is one.
std::vector<std::string> subjects_of(const Exercise& exercise);

/// Proves an exercise: it is complete, its task shows its limits and its checks try them, its starter fails and earns nothing, its reference and alternatives pass, and
/// each wrong answer fails for the reason that it states, and its app runs. The reference, and each wrong answer that
/// speed must catch, is timed `timings` times, with a claim for each.
std::vector<Claim> verify(const Exercise& exercise, const GradeOptions& options, int timings,
                          const Selection& selection);

}  // namespace warpwise
