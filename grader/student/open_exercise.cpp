#include "student/open_exercise.h"

namespace warpwise {

OpenExercise::OpenExercise(const StudentSession& session, const Exercise& exercise, const GradeOptions& options)
    : session_(session), check_(exercise, options) {}

bool OpenExercise::poll(const Style& style) {
    const std::optional<Result>& result = check_.result();
    if (!check_.poll() || !result) return false;
    session_.record(*result);

    is_unstarted_ = !passes() && is_untouched(exercise());
    hints_.clear();
    if (awaits_hint_) ask_for_hint(style);
    return true;
}

bool OpenExercise::ask_for_hint(const Style& style) {
    const std::optional<Result>& result = check_.result();
    awaits_hint_ = check_.is_busy();
    if (awaits_hint_ || !result) return true;
    if (passes()) return false;

    hints_ = session_.hints(exercise(), *result, style);
    return true;
}

}  // namespace warpwise
