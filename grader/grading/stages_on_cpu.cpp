#include "grading/findings.h"
#include "grading/stages.h"
#include "process/machine.h"

namespace warpwise {
namespace {

constexpr double timing_seconds = 30;
constexpr double tracing_slowdown = 3;

void name_unlaunched(Grading& grading, const ExerciseBuild::Executables& built) {
    Places places(grading.exercise().is_program ? built.program : built.checks.executable(),
                  grading.builder().sources());
    merge(grading.result().warnings, warn_of_unlaunched(grading.launches(), places));
}

const Check* most_telling(const std::vector<Check>& checks) {
    const Check* chosen = nullptr;
    for (const Check& check : checks) {
        if (check.kind == CheckKind::speed || check.status == CheckStatus::skipped) continue;
        if (check.status == CheckStatus::failed) return &check;
        if (chosen == nullptr || check.points > 0) chosen = &check;
    }
    return chosen;
}

}  // namespace

bool check_on_cpu(Grading& grading) {
    grading.options().on_step("building");
    const ExerciseBuild::Executables built = grading.build(grading.builder().options(Target::sanitized));
    return grading.record(built.checks) && grading.run_separately(built, CheckKind::correctness);
}

void time_on_cpu(Grading& grading) {
    if (grading.record_stored_speed()) return;

    grading.options().on_step("building with optimisation");
    const ExerciseBuild::Executables built = grading.build(grading.builder().options(Target::optimised));
    if (!grading.record(built.checks)) return;

    grading.options().on_step("timing");
    const FileLock lock(timing_lock("cpu"));
    const CheckRunner timer = grading.runner(built, check_limits(timing_seconds, grading.exercise().memory_mb));
    grading.record(run_checks(timer, grading.checks_of(CheckKind::speed)));
}

bool emulate(Grading& grading, const ExerciseBuild::Executables& built) {
    if (!grading.record(built.checks) || !grading.run_separately(built, CheckKind::correctness)) return false;

    const Result& result = grading.result();
    const bool is_sound = grading.run_separately(built, CheckKind::technique) || result.diagnostics.empty();
    if (result.status == Status::passed) name_unlaunched(grading, built);
    return is_sound && result.status != Status::timeout && result.status != Status::crashed;
}

void trace(Grading& grading) {
    const Exercise& exercise = grading.exercise();
    const Check* chosen = most_telling(grading.result().checks);
    if (chosen == nullptr || grading.result().status == Status::timeout) return;

    grading.options().on_step("drawing");
    const ExerciseBuild::Executables built =
        grading.build(exercise.is_cuda ? grading.emulator_options() : grading.builder().options(Target::sanitized));
    if (!built.checks.ok()) return;

    CheckRunner tracer = grading.runner(built, check_limits(tracing_slowdown * exercise.seconds, exercise.memory_mb));
    tracer.traces = true;
    grading.result().trace = run_checks(tracer, {chosen, 1}).front().trace;
}

}  // namespace warpwise
