#include <algorithm>

#include "child/card.h"
#include "grading/stages.h"
#include "support/text.h"
#include "toolchain/nvcc_trial.h"
#include "toolchain/ptx_engine.h"

namespace warpwise {
namespace {

/// The estimator keeps a budget of its own (emulator/estimate/budget.h). This is several times that, for a slow machine.
constexpr double estimate_seconds = 20;
constexpr long estimate_memory_mb = 2048;

/// The inputs hold still, so that an estimate repeats exactly.
constexpr uint64_t estimate_seed = 1;

std::string first_line_of(const std::string& text) { return text.substr(0, text.find('\n')); }

std::vector<CheckRun> run_estimates(Grading& grading, const CardFile& card, const std::vector<Check>& checks) {
    BuildOptions options = grading.builder().options(Target::ptx, emulated_architecture);
    options.is_unchecked = options.is_estimate = true;
    grading.options().on_step("building for an estimate, and " + std::string(ptx_engine_step));
    const ExerciseBuild::Executables built = grading.build(options);

    std::vector<CheckRun> runs;
    if (!built.checks.ok()) {
        for (const Check& check : checks) runs.push_back({check, Status::failed, built.checks.errors});
        return runs;
    }

    grading.options().on_step("estimating");
    CheckRunner runner = grading.runner(built, check_limits(estimate_seconds, estimate_memory_mb));
    runner.seed = estimate_seed;
    runner.wants_own_kernels = false;
    runner.environment = {{card_variable, card.figures}, {"WARPWISE_UNCHECKED", "1"}};
    return run_checks(runner, checks);
}

}  // namespace

void estimate_speed(Grading& grading, const CardFile& card) {
    const auto is_wrong = [](const Check& c) {
        return c.kind == CheckKind::correctness && c.status != CheckStatus::passed;
    };
    Result& result = grading.result();
    std::vector<Check> checks = grading.exercise().checks;
    std::erase_if(checks, [](const Check& check) { return check.kind != CheckKind::speed; });
    if (grading.exercise().speed_file != "speed.cu" || std::ranges::any_of(result.checks, is_wrong) ||
        result.status == Status::compile_error)
        return;

    for (const CheckRun& run : run_estimates(grading, card, checks)) {
        Check& check = *std::ranges::find(result.checks, run.check.name, &Check::name);
        check.estimate = run.check.estimate;
        check.no_estimate = run.check.no_estimate;
        if (check.estimate) {
            check.estimate->card = card.id;
            check.estimate->card_name = card.name;
        } else if (!run.diagnostics.empty()) {
            check.no_estimate = "at full size it stops. " + first_line_of(run.diagnostics.front().message);
        } else if (run.status == Status::timeout) {
            check.no_estimate = "at full size it takes too long to follow on this machine";
        } else if (check.no_estimate.empty()) {
            check.no_estimate = run.status == Status::passed
                                    ? "this check runs no race"
                                    : "at full size it stops. " + replace_all(run.check.message, "\n", " ");
        }
    }
}

}  // namespace warpwise
