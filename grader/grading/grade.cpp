#include "grading/grade.h"

#include <utility>

#include "grading/findings.h"
#include "grading/second_opinion.h"
#include "grading/stages.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

using SanitizerTools = std::vector<std::string>;

void grade_cpp(Grading& grading) {
    if (check_on_cpu(grading) && !grading.checks_of(CheckKind::speed).empty()) time_on_cpu(grading);
}

void fail_speed_untimed(Result& result) {
    for (Check& check : result.checks) {
        if (check.kind != CheckKind::speed || check.unmeasured) continue;
        check.status = CheckStatus::failed;
        check.message = "Not timed: with no more than a warp at work, it could take many minutes at full size.";
    }
}

/// For valid CUDA that the emulator cannot run. A GPU can judge all but its technique.
void grade_by_gpu_alone(Grading& grading) {
    Result& result = grading.result();
    const std::vector<Diagnostic> unsupported = std::exchange(result.diagnostics, {});
    result.status = Status::passed;

    const bool ran =
        grade_on_gpu(grading, cuda_tool("compute-sanitizer") ? SanitizerTools{"memcheck"} : SanitizerTools{});
    const bool has_technique = !grading.checks_of(CheckKind::technique).empty();
    const bool is_undecided = result.status == Status::passed && (!ran || has_technique);

    if (is_undecided) result.status = Status::unsupported;
    merge(is_undecided ? result.diagnostics : result.warnings, unsupported);
}

void grade_cuda(Grading& grading) {
    const bool has_gpu = grading.gpu_search().gpu.has_value();
    grading.options().on_step("building for the emulator");
    NvccCompilation by_nvcc(grading);

    const ExerciseBuild::Executables emulated = grading.build(grading.builder().options(Target::emulator));
    if (!emulated.checks.ok()) {
        const Built failure = by_nvcc.corrected(emulated.checks);
        grading.record(failure);
        if (failure.is_unsupported() && has_gpu) grade_by_gpu_alone(grading);
        return;
    }

    // The GPU gets only what both accept, which keeps deadlocks off it.
    if (!emulate(grading, emulated) || !by_nvcc.accepts() || !has_gpu) return;
    if (grading.is_too_serial()) return fail_speed_untimed(grading.result());
    grade_on_gpu(grading,
                 grading.options().sanitize ? SanitizerTools{"memcheck", "racecheck", "synccheck"} : SanitizerTools{});
}

}  // namespace

Result grade(const Exercise& exercise, const Answer& answer, const GradeOptions& options) {
    Grading grading(exercise, answer, options);
    if (!answer.problems.empty()) return grading.finish();

    exercise.is_cuda ? grade_cuda(grading) : grade_cpp(grading);
    if (options.traces) trace(grading);

    std::vector<std::string>& notes = grading.result().notes;
    if (exercise.is_cuda) add_note_on_nvcc(notes);
    if (grading.gpu_search().is_unusable) notes.push_back(note_on_unusable(grading.gpu_search()));
    return grading.finish();
}

Result retime(const Exercise& exercise, const Answer& answer, const Result& graded, const GradeOptions& options) {
    Grading grading(exercise, answer, options);

    // As it stood before it was timed.
    Result& result = grading.result() = graded;
    result.status = Status::passed;
    for (Check& check : result.checks) {
        if (check.kind == CheckKind::speed) check.unmeasured = false;
        if (check.kind != CheckKind::speed && check.status == CheckStatus::failed) result.status = Status::failed;
    }

    exercise.is_cuda ? time_on_gpu(grading) : time_on_cpu(grading);
    return grading.finish();
}

}  // namespace warpwise
