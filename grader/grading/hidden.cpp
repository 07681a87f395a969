#include "grading/hidden.h"

#include <algorithm>

#include "grading/score.h"
#include "grading/unlaunched.h"

namespace warpwise {

Result grade_with_hidden(const Exercise& exercise, const Answer& answer, const GradeOptions& options,
                         uint64_t hidden_seed) {
    Result result = grade(exercise, answer, options);
    if (exercise.hidden_checks.empty()) return result;
    Result hidden{.status = result.status, .checks = exercise.hidden_checks};
    if (result.status != Status::compile_error && result.status != Status::missing) {
        GradeOptions how = options;
        how.seed = hidden_seed;
        how.stored_speed.clear();
        how.card.reset();
        // What has already gone wrong on the emulator is kept off the GPU.
        if (result.backend != "gpu") how.backend = Backend::emulator;
        hidden = grade(hidden_suite(exercise), answer, how);
    }
    for (Check& check : hidden.checks) {
        check.is_hidden = true;
        if (options.reveals_hidden) continue;
        const char* message =
            check.status == CheckStatus::failed ? "This check is hidden, so its input is not shown." : "";
        check = {.name = check.name,
                 .kind = check.kind,
                 .points = check.points,
                 .status = check.status,
                 .message = message,
                 .is_hidden = true};
    }
    result.checks.insert(result.checks.end(), hidden.checks.begin(), hidden.checks.end());
    std::ranges::stable_sort(result.checks, {}, &Check::kind);
    result.machine_fault = std::max(result.machine_fault, hidden.machine_fault);
    if (result.status == Status::passed && hidden.status != Status::passed)
        result.status = hidden.status == Status::unsupported ? Status::unsupported : Status::failed;
    if (result.review.empty())
        result.review = hidden.status == Status::compile_error && result.status != Status::compile_error
                            ? "the hidden checks do not compile with it"
                            : hidden.review;
    keep_unlaunched_in_both(result.warnings, hidden.warnings);
    add_up(result);
    return result;
}

}  // namespace warpwise
