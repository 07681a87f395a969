#include "grading/reference_figures.h"

#include <algorithm>

#include <fmt/core.h>

#include "course/solution.h"
#include "grading/medals.h"
#include "support/error.h"
#include "toolchain/nvcc_trial.h"

namespace warpwise {
namespace {

double to_four_figures(double number) { return std::stod(fmt::format("{:.4g}", number)); }

Result graded_reference(const Exercise& exercise, const GradeOptions& options) {
    Result result =
        grade(exercise, answer_of(solution_files(exercise, Version::reference), exercise.solution_folder), options);
    if (result.status != Status::passed)
        throw Error("the reference of " + exercise.id + " does not pass. `warpwise verify " + exercise.id +
                    "` says why.");
    return result;
}

bool has_like(const std::vector<InputCounts>& all, const InputCounts& counts) {
    return std::ranges::any_of(all, [&](const InputCounts& other) { return other.is_like(counts); });
}

/// The most telling input, and those at which an answer may fail a technique check. Only one that is made on every seed can
/// be found again.
std::vector<InputCounts> counts_to_keep(const Result& first, const Result& second) {
    std::vector<InputCounts> steady = first.counted;
    std::erase_if(steady, [&](const InputCounts& counts) { return !has_like(second.counted, counts); });
    if (steady.empty()) return {};

    std::vector<InputCounts> kept{*most_telling(steady, first.checks)};
    for (const InputCounts& counts : steady) {
        const bool is_technique =
            std::ranges::find(first.checks, counts.check, &Check::name)->kind == CheckKind::technique;
        if (is_technique && !has_like(kept, counts)) kept.push_back(counts);
    }
    return kept;
}

}  // namespace

ReferenceFigures work_out_figures(const Exercise& exercise, const GradeOptions& options) {
    ReferenceFigures figures{.digest = digest_for_figures(exercise)};
    const ReferenceFigures old = read_figures(exercise);

    GradeOptions counting = options;
    counting.seed = 1;
    counting.counts_every_input = counting.skips_quick_runs = true;
    const Result first = graded_reference(exercise, counting);

    counting.seed = 2;
    counting.timed = false;
    const Result second = exercise.is_cuda ? graded_reference(exercise, counting) : Result{};
    figures.counts = counts_to_keep(first, second);

    for (const Check& check : first.checks) {
        if (check.kind != CheckKind::speed) continue;
        ReferenceFigures::Speed& speed = figures.speeds[check.name];
        if (old.speeds.contains(check.name)) speed = old.speeds.at(check.name);
        if (!check.timings.empty())
            speed = {to_four_figures(share_of_ceiling(check)), exercise.is_cuda ? first.device : "a CPU"};
    }

    for (const std::string& card : shipped_cards()) {
        if (exercise.speed_file != "speed.cu") break;
        require_ptx_engine();
        const Answer reference = answer_of(solution_files(exercise, Version::reference), exercise.solution_folder);
        for (const Check& check : estimate(exercise, reference, first, read_card(card), options).checks) {
            if (!check.no_estimate.empty()) throw Error(exercise.id + " has no estimate: " + check.no_estimate);
            if (!check.estimate) continue;
            figures.speeds[check.name].estimates[card] = {
                to_four_figures(check.estimate->rate), to_four_figures(check.estimate->rate / check.estimate->ceiling)};
        }
    }
    return figures;
}

}  // namespace warpwise
