#include "grading/score.h"

#include <algorithm>

namespace warpwise {

void add_up(Result& result) {
    const auto any = [&](auto condition) { return std::any_of(result.checks.begin(), result.checks.end(), condition); };
    const bool correct =
        !any([](const Check& c) { return c.kind == CheckKind::correctness && c.status != CheckStatus::passed; });
    const auto is_failed_gate = [](const Check& c) { return c.points == 0 && c.status == CheckStatus::failed; };
    const bool forfeit = result.status == Status::compile_error || any(is_failed_gate);
    result.score = result.max_score = result.unmeasured_points = 0;
    result.closed_gate.clear();
    result.unpaid.clear();
    for (const Check& check : result.checks) {
        (check.unmeasured ? result.unmeasured_points : result.max_score) += check.points;
        if (check.status != CheckStatus::passed || forfeit || check.points == 0) continue;
        if (correct || check.kind == CheckKind::correctness) {
            result.score += check.points;
        } else {
            result.unpaid.push_back(check.name);
        }
    }
    if (forfeit && any([](const Check& c) { return c.points > 0 && c.status == CheckStatus::passed; }) &&
        result.status != Status::compile_error) {
        const auto gate = std::find_if(result.checks.begin(), result.checks.end(), is_failed_gate);
        result.closed_gate = gate->name;
    }
}

}  // namespace warpwise
