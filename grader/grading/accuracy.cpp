#include "grading/accuracy.h"

#include <algorithm>
#include <chrono>

#include "course/solution.h"
#include "grading/grading.h"
#include "support/parallel.h"

namespace warpwise {
namespace {

/// An answer is timed unless it is estimated to be so many times slower than the baseline.
constexpr double most_slowdown_timed = 30;

bool is_correct_sample(const Sample& sample, const Exercise& exercise) {
    return std::ranges::any_of(exercise.checks, [&](const Check& check) {
        return check.kind != CheckKind::correctness && sample.expectation == "check \"" + check.name + "\"";
    });
}

void add_trials(const Exercise& exercise, std::vector<Trial>& references, std::vector<Trial>& others) {
    Result correct{.id = exercise.id, .status = Status::passed, .checks = exercise.checks};
    for (Check& check : correct.checks) {
        if (check.kind == CheckKind::correctness) check.status = CheckStatus::passed;
    }

    const auto trial = [&](const std::string& name, const Files& files) {
        return Trial{&exercise, name, answer_of(files, exercise.solution_folder), correct};
    };
    references.push_back(trial("reference", solution_files(exercise, Version::reference)));
    for (const Sample& sample : samples(exercise, "alternatives")) others.push_back(trial(sample.name, sample.files));
    for (const Sample& sample : samples(exercise, "wrong")) {
        if (is_correct_sample(sample, exercise)) others.push_back(trial(sample.name, sample.files));
    }
}

bool is_worth_timing(const Result& result) {
    return std::ranges::all_of(result.checks, [](const Check& check) {
        return check.kind != CheckKind::speed ||
               (check.estimate && check.estimate->rate * most_slowdown_timed > check.estimate->baseline);
    });
}

}  // namespace

std::vector<Trial> try_estimates(const std::vector<Exercise>& exercises, const CardFile& card,
                                 const GradeOptions& options) {
    // The references go first, and so build what the others share.
    std::vector<Trial> trials;
    std::vector<Trial> others;
    for (const Exercise& exercise : exercises) {
        if (exercise.speed_file == "speed.cu") add_trials(exercise, trials, others);
    }
    trials.insert(trials.end(), others.begin(), others.end());

    const bool has_gpu = choose_gpu(options.backend).gpu.has_value();
    const GradeOptions one_core{.backend = options.backend, .seed = options.seed};
    for_each_parallel(trials.size(), options.jobs, [&](size_t i) {
        Trial& trial = trials[i];
        options.on_step(trial.exercise->id + ": estimating " + trial.name);
        const auto start = std::chrono::steady_clock::now();
        trial.result = estimate(*trial.exercise, trial.answer, trial.result, card, one_core);
        trial.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        if (!has_gpu || !is_worth_timing(trial.result)) return;

        // Built now, so that no compiler disturbs a timing.
        Grading grading(*trial.exercise, trial.answer, one_core);
        grading.build(grading.gpu_options());
    });

    for (Trial& trial : trials) {
        if (!has_gpu || !is_worth_timing(trial.result)) continue;
        options.on_step(trial.exercise->id + ": timing " + trial.name);
        const Result timed = retime(*trial.exercise, trial.answer, trial.result, one_core);
        for (size_t i = 0; i < timed.checks.size(); ++i) {
            Check& check = trial.result.checks[i];
            const std::optional<Estimate> estimated = check.estimate;
            check = timed.checks[i];
            check.estimate = estimated;
        }
    }
    return trials;
}

}  // namespace warpwise
