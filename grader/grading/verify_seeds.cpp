#include "grading/verify_seeds.h"

#include <mutex>

#include "course/solution.h"
#include "grading/grading.h"
#include "support/parallel.h"
#include "support/text.h"
#include "toolchain/nvcc_trial.h"

namespace warpwise {
namespace {

/// By seed: what became of a check that failed on it.
using Failures = std::map<uint64_t, Result>;

/// An exercise's own checks, or its hidden ones.
struct Suite {
    Exercise exercise;
    bool is_hidden = false;
};

std::vector<Sample> sound_answers(const Exercise& exercise) {
    std::vector<Sample> answers = samples(exercise, "alternatives");
    answers.insert(answers.begin(), {"reference", solution_files(exercise, Version::reference)});
    return answers;
}

std::vector<Suite> suites_of(const Exercise& exercise) {
    Exercise untimed = exercise;
    std::erase_if(untimed.checks, [](const Check& check) { return check.kind == CheckKind::speed; });
    if (exercise.hidden_checks.empty()) return {{untimed}};
    return {{untimed}, {hidden_suite(exercise), true}};
}

Result evidence_of(const Exercise& exercise, Status status, const std::vector<Diagnostic>& diagnostics) {
    Result result{.id = exercise.id, .title = exercise.title, .status = status};
    result.backend = exercise.is_cuda ? "emulator" : "cpu";
    result.diagnostics = diagnostics;
    return result;
}

void run_seeds(const Suite& suite, const CheckRunner& runner, const GradeOptions& options, size_t seeds,
               Failures& failures) {
    const std::vector<Check>& checks = suite.exercise.checks;
    std::mutex recording;
    const auto run_one = [&](const Check& check, uint64_t seed, const CheckRun* passed_before) {
        options.on_step("seed " + std::to_string(seed));

        // The hidden checks get the seed that verify() gives them, so that it can repeat a failure.
        CheckRunner seeded = runner;
        seeded.seed = suite.is_hidden ? ~seed : seed;
        seeded.skips_quick_runs = passed_before != nullptr;  // their inputs are fixed
        seeded.skips_dry_runs = passed_before != nullptr && !passed_before->has_seeded_dry_run;
        CheckRun run = run_checks(seeded, {&check, 1}).front();
        if (run.status == Status::passed) return run;

        Result evidence = evidence_of(suite.exercise, run.status, run.diagnostics);
        evidence.checks = {run.check};
        evidence.max_score = run.check.points;
        const std::lock_guard lock(recording);
        failures.try_emplace(seed, std::move(evidence));
        return run;
    };

    std::vector<CheckRun> first(checks.size());
    for_each_parallel(checks.size(), options.jobs,
                      [&](size_t i) { first[i] = run_one(checks[i], options.seed, nullptr); });

    // What has passed without drawing a random number would do just the same on every other seed.
    for_each_parallel((seeds - 1) * checks.size(), options.jobs, [&](size_t i) {
        const CheckRun& earlier = first[i % checks.size()];
        const bool has_passed = earlier.status == Status::passed;
        if (has_passed && !earlier.is_seeded) return;
        run_one(checks[i % checks.size()], options.seed + 1 + i / checks.size(), has_passed ? &earlier : nullptr);
    });
}

Claim claim_for_seeds(const std::string& subject, const Failures& failures, size_t seeds) {
    if (failures.empty()) return {subject};

    std::vector<std::string> failing;
    for (const auto& failure : failures) failing.push_back(std::to_string(failure.first));
    const std::string share = std::to_string(failures.size()) + " of " + std::to_string(seeds);
    return {subject, CheckStatus::failed, "it fails on " + share + " seeds: " + join(failing, ", "),
            failures.begin()->second};
}

Claim prove(const Exercise& exercise, const Sample& sample, const GradeOptions& options, size_t seeds) {
    const std::string subject = sample.name == "reference" ? "the reference" : sample.name;
    const Answer answer = answer_of(sample.files, exercise.solution_folder);

    Failures failures;
    for (const Suite& suite : suites_of(exercise)) {
        options.on_step("building");
        const ExerciseBuild build(suite.exercise, answer, options.jobs);
        const bool uses_ptx = options.engine == Engine::automatic ? exercise.needs_ptx : options.engine == Engine::ptx;
        const BuildOptions for_cuda =
            uses_ptx ? build.options(Target::ptx, emulated_architecture) : build.options(Target::emulator);
        const auto built = build.build(exercise.is_cuda ? for_cuda : build.options(Target::sanitized));
        if (!built.checks.ok()) {
            return {subject, CheckStatus::failed, "it does not build",
                    evidence_of(exercise, Status::compile_error, built.checks.errors)};
        }

        const CheckRunner runner{.executable = built.checks.executable(),
                                 .program = built.program,
                                 .sources = build.sources(),
                                 .limits = check_limits(exercise.seconds, exercise.memory_mb),
                                 .input_limits = exercise.limits,
                                 .data_folders = suite.exercise.data_folders};
        run_seeds(suite, runner, options, seeds, failures);
    }
    return claim_for_seeds(subject, failures, seeds);
}

}  // namespace

std::vector<std::string> sound_subjects_of(const Exercise& exercise) {
    std::vector<std::string> names;
    for (const Sample& sample : sound_answers(exercise)) names.push_back(sample.name);
    return names;
}

std::vector<Claim> verify_seeds(const Exercise& exercise, const GradeOptions& options, size_t seeds,
                                const Selection& selection) {
    std::vector<Claim> claims;
    for (const Sample& sample : sound_answers(exercise)) {
        if (!selection.has(sample.name)) continue;

        GradeOptions how = options;
        how.on_step = [&](const std::string& step) { options.on_step(sample.name + ", " + step); };
        claims.push_back(prove(exercise, sample, how, seeds));
    }
    return claims;
}

}  // namespace warpwise
