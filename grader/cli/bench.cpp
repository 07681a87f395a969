#include <fmt/core.h>

#include "cli/console.h"
#include "course/solution.h"
#include "grading/accuracy.h"
#include "report/json.h"
#include "support/error.h"
#include "toolchain/tools.h"

namespace warpwise::cli {
namespace {

constexpr const char* method =
    "Medians of at least 21 rounds after a warm-up, in which the contestants take turns. Before each run the inputs "
    "are made afresh and the GPU's L2 cache is flushed. The host's clock stops when the whole device is idle.";

std::string table(const Result& result, const Check& check, const Style& style) {
    std::string out = style.bold(result.id) + (result.device.empty() ? "" : " on " + result.device) + "\n";
    if (check.timings.empty()) return out + style.paragraph(check.message, 2) + "\n";

    double answer_rate = 0;
    for (const Timing& timing : check.timings) {
        if (timing.role == "answer") answer_rate = timing.rate;
        if (timing.role == "answer" && !timing.label.empty()) out += style.dim("  at " + timing.label) + "\n";
        out += fmt::format("  {:<9} {:<32} {:>10.3f} ms {:>10.1f} {}", timing.role,
                           timing.role == "answer" ? "the reference" : timing.name, timing.seconds * 1e3, timing.rate,
                           timing.unit);
        out += timing.role == "answer" ? "\n"
                                       : fmt::format("   the reference is {:.3g} x this\n", answer_rate / timing.rate);
    }
    return out + "\n";
}

std::string row_of(const Trial& trial, const Check& check) {
    const std::string name = fmt::format("{:<18} {:<44}", trial.exercise->id, trial.name);
    if (!check.estimate) return name + " no estimate: " + check.no_estimate + "\n";

    const Estimate& estimate = *check.estimate;
    const std::string measured =
        check.timings.empty() ? "" : fmt::format("; measured {:.5g}", check.timings.front().rate);
    return name + fmt::format(" estimated {:.5g} {}, {}{}\n", estimate.rate, estimate.unit, name_of(estimate.verdict()),
                              measured);
}

int bench_estimates(const Arguments& arguments) {
    const std::vector<Exercise> exercises = named_or_all(Course(arguments.course), arguments);
    const CardFile card = card_for_estimates(arguments.card);
    GradeOptions options = grade_options(arguments);
    options.on_step = show_step;

    Json entries = Json::array();
    for (const Trial& trial : try_estimates(exercises, card, options)) {
        for (const Check& check : trial.result.checks) {
            if (check.kind != CheckKind::speed) continue;
            entries
                .emplace_back(
                    Json{{"id", trial.exercise->id}, {"answer", trial.name}, {"seconds_to_estimate", trial.seconds}})
                .update(Json(check));
            if (!arguments.json) print(row_of(trial, check));
        }
    }
    if (entries.empty()) throw Error("there is nothing to estimate: no exercise named has a speed check on a GPU");

    if (arguments.json) print(json_document({{"toolkit", toolkit_version()}, {"answers", entries}}));
    return exit_passed;
}

}  // namespace

int bench(const Arguments& arguments) {
    if (arguments.estimate) return bench_estimates(arguments);

    std::vector<Exercise> exercises = named_or_all(Course(arguments.course), arguments);
    for (Exercise& exercise : exercises) {
        exercise.checks.insert(exercise.checks.end(), exercise.benchmarks.begin(), exercise.benchmarks.end());
        if (!exercise.benchmarks.empty()) exercise.speed_file = exercise.is_cuda ? "speed.cu" : "speed.cpp";
    }
    std::erase_if(exercises, [](const Exercise& exercise) { return exercise.speed_file.empty(); });
    if (exercises.empty()) throw Error("there is nothing to time: no exercise named has a speed check");

    const Style style = style_for(stdout);
    GradeOptions options = grade_options(arguments);
    options.is_benchmark = true;

    Json entries = Json::array();
    bool all_passed = true;
    for (const Exercise& exercise : exercises) {
        options.on_step = [&](const std::string& step) { show_step(exercise.id + ": " + step); };
        const Result result =
            grade(exercise, answer_of(solution_files(exercise, Version::reference), exercise.solution_folder), options);
        all_passed &= result.status == Status::passed;
        if (result.status != Status::passed) print(render(result, style_for(stderr)), stderr);

        for (const Check& check : result.checks) {
            if (check.kind != CheckKind::speed) continue;
            Json& entry =
                entries.emplace_back(Json{{"id", result.id}, {"backend", result.backend}, {"device", result.device}});
            entry.update(Json(check));
            if (!arguments.json) print(table(result, check, style));
        }
    }

    if (arguments.json)
        print(json_document(
            {{"seed", options.seed}, {"toolkit", toolkit_version()}, {"method", method}, {"benchmarks", entries}}));
    return all_passed ? exit_passed : exit_failed;
}

}  // namespace warpwise::cli
