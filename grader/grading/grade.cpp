#include "grading/grade.h"

#include <algorithm>
#include <future>
#include <utility>

#include "grading/exercise_build.h"
#include "grading/findings.h"
#include "grading/run_checks.h"
#include "grading/score.h"
#include "grading/second_opinion.h"
#include "process/machine.h"
#include "support/error.h"
#include "support/parallel.h"
#include "toolchain/nvcc_trial.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

constexpr size_t most_diagnostics = 3;

Limits check_limits(double seconds, long memory_mb) {
    // Processor time decides, so that a busy machine fails nobody. The wall clock only catches code that sleeps.
    return {.cpu_seconds = seconds,
            .wall_seconds = 6 * seconds,
            .memory_mb = memory_mb,
            .processes = 64,
            .output_mb = 32,
            .file_mb = 32};
}

constexpr Limits gpu_limits{.wall_seconds = 90, .memory_mb = 8192, .processes = 256, .output_mb = 64, .file_mb = 64};
constexpr double timing_seconds = 30;

class Grading {
public:
    Grading(const Exercise& exercise, const GradeOptions& options) : exercise_(exercise), options_(options) {
        result_ = {.id = exercise.id,
                   .title = exercise.title,
                   .status = Status::passed,
                   .backend = exercise.is_cuda ? "emulator" : "cpu",
                   .checks = exercise.checks};
        if (exercise.is_cuda) search_ = choose_gpu(options.backend);
        if (exercise.is_cuda && !search_.gpu) leave_speed_unmeasured(search_.why_not);
        if (!options.timed || options.sanitize) leave_speed_unmeasured("timing was turned off");
    }
    ~Grading() {
        cancel_nvcc_ = true;
        std::error_code ignored;
        for (const fs::path& program : discards_) fs::remove_all(program.parent_path(), ignored);
    }
    Grading(const Grading&) = delete;
    Grading& operator=(const Grading&) = delete;

    Result run(const Answer& answer) {
        if (answer.problems.empty()) {
            build_.emplace(exercise_, answer, options_.jobs);
            exercise_.is_cuda ? grade_cuda() : grade_cpp();
            if (options_.traces) trace();
            if (exercise_.is_cuda) add_note_on_nvcc(result_.notes);
            if (search_.is_unusable) result_.notes.push_back(note_on_unusable(search_));
        } else {
            result_.diagnostics = answer.problems;
            result_.status = answer.problems.front().kind == Kind::missing ? Status::missing : Status::compile_error;
        }
        for (Check& check : result_.checks) {
            if (check.status == CheckStatus::skipped && check.message.empty()) check.message = why_skipped();
        }
        if (result_.diagnostics.size() > most_diagnostics) result_.diagnostics.resize(most_diagnostics);
        add_up(result_);
        return result_;
    }

    Result retime(const Answer& answer, const Result& graded) {
        result_ = graded;
        result_.status = Status::passed;
        for (Check& check : result_.checks) {
            if (check.kind == CheckKind::speed) check.unmeasured = false;
            if (check.kind != CheckKind::speed && check.status == CheckStatus::failed) result_.status = Status::failed;
        }
        build_.emplace(exercise_, answer, options_.jobs);
        exercise_.is_cuda ? time_on_gpu(build(gpu_options())) : time_on_cpu();
        add_up(result_);
        return result_;
    }

private:
    ExerciseBuild::Executables build(const BuildOptions& options) {
        ExerciseBuild::Executables built = build_->build(options);
        if (!options_.keeps_programs && built.checks.ok())
            discards_.push_back(exercise_.is_program ? built.program : built.checks.executable());
        return built;
    }

    /// True if there were such.
    bool take_stored_speed() {
        for (Check check : options_.stored_speed) {
            check.unmeasured = check.status == CheckStatus::skipped;
            take({{check, check.status == CheckStatus::failed ? Status::failed : Status::passed}});
        }
        return !options_.stored_speed.empty();
    }

    void grade_cpp() {
        options_.on_step("building");
        const ExerciseBuild::Executables checked = build(build_->options(Target::sanitized));
        if (!accept(checked.checks) || !run_separately(checked, CheckKind::correctness)) return;
        if (!checks_of(CheckKind::speed).empty()) time_on_cpu();
    }

    void time_on_cpu() {
        if (take_stored_speed()) return;
        options_.on_step("building with optimisation");
        const ExerciseBuild::Executables timed = build(build_->options(Target::optimised));
        if (!accept(timed.checks)) return;
        options_.on_step("timing");
        const FileLock lock(timing_lock("cpu"));
        take(run_checks(runner(timed, check_limits(timing_seconds, exercise_.memory_mb)), checks_of(CheckKind::speed)));
    }

    void grade_cuda() {
        options_.on_step("building for the emulator");
        ask_nvcc();
        const ExerciseBuild::Executables emulated = build(build_->options(Target::emulator));
        if (!emulated.checks.ok()) return grade_without_emulator(emulated.checks);
        accept(emulated.checks);
        if (!run_separately(emulated, CheckKind::correctness)) return;
        const bool sound = run_separately(emulated, CheckKind::technique) || result_.diagnostics.empty();
        if (result_.status == Status::passed) name_unlaunched(emulated);
        if (!sound || result_.status == Status::timeout || result_.status == Status::crashed) return;
        if (!satisfies_nvcc() || !search_.gpu) return;
        if (is_too_serial_) return fail_speed_untimed();
        grade_on_gpu(options_.sanitize ? std::vector<std::string>{"memcheck", "racecheck", "synccheck"}
                                       : std::vector<std::string>{});
    }

    void name_unlaunched(const ExerciseBuild::Executables& built) {
        Places places(exercise_.is_program ? built.program : built.checks.executable(), build_->sources());
        merge(result_.warnings, warn_of_unlaunched(launches_, places));
    }

    /// False too if there is no nvcc to ask, which changes no status.
    bool satisfies_nvcc() {
        if (!nvcc()) result_.notes.emplace_back(no_nvcc_note);
        if (!opinion_.valid()) return false;

        options_.on_step("compiling with nvcc");
        const std::optional<Built> opinion = if_nvcc_works([&] { return opinion_.get(); });
        if (!opinion) return false;

        if (!opinion->ok()) {
            result_.notes.emplace_back(nvcc_rejects_note);
            result_.review = "it passes on the emulator, but nvcc rejects it";
        }
        return accept(*opinion);
    }

    /// Traces the first check that failed, or else the last that ran: a technique check, if there is one.
    void trace() {
        const Check* chosen = nullptr;
        for (const Check& check : result_.checks) {
            const bool ran = check.kind != CheckKind::speed && check.status != CheckStatus::skipped;
            const bool is_telling = chosen == nullptr || check.status == CheckStatus::failed || check.points > 0;
            if (ran && is_telling && (chosen == nullptr || chosen->status != CheckStatus::failed)) chosen = &check;
        }
        if (chosen == nullptr || result_.status == Status::timeout) return;
        options_.on_step("drawing");
        const Target target = exercise_.is_cuda ? Target::emulator : Target::sanitized;
        const ExerciseBuild::Executables built = build(build_->options(target));
        if (!built.checks.ok()) return;
        CheckRunner tracer = runner(built, check_limits(3 * exercise_.seconds, exercise_.memory_mb));
        tracer.traces = true;
        result_.trace = run_checks(tracer, {chosen, 1}).front().trace;
    }

    void fail_speed_untimed() {
        for (Check& check : result_.checks) {
            if (check.kind != CheckKind::speed || check.unmeasured) continue;
            check.status = CheckStatus::failed;
            check.message = "Not timed: with no more than a warp at work, it could take many minutes at full size.";
        }
    }

    /// nvcc works in the background on a spare core, and is cancelled if the emulator finds a mistake first.
    void ask_nvcc() {
        if (!nvcc_may_work()) return;
        BuildOptions options = gpu_options();
        options.cancel = &cancel_nvcc_;
        opinion_ = std::async(options_.jobs > 1 ? std::launch::async : std::launch::deferred,
                              as_part_of(this_job(), [this, options] { return build_->compile_answer(options); }));
    }

    /// The emulator could not build the answer. That is the student's mistake only if it is not valid CUDA.
    void grade_without_emulator(Built emulated) {
        if (opinion_.valid() && !emulated.breaks_a_rule &&
            !build_->compile_answer(build_->options(Target::emulator)).ok())
            emulated = with_second_opinion(std::move(emulated), [&] { return opinion_.get(); });
        accept(emulated);
        if (!emulated.is_unsupported() || !search_.gpu) return;

        const std::vector<Diagnostic> lack = std::exchange(result_.diagnostics, {});
        result_.status = Status::passed;
        const bool ran = grade_on_gpu(cuda_tool("compute-sanitizer") ? std::vector<std::string>{"memcheck"}
                                                                     : std::vector<std::string>{});
        const bool undecided = result_.status == Status::passed && (!ran || !checks_of(CheckKind::technique).empty());
        if (undecided) result_.status = Status::unsupported;
        merge(undecided ? result_.diagnostics : result_.warnings, lack);
    }

    /// False if the code had to be kept off the GPU.
    bool grade_on_gpu(const std::vector<std::string>& sanitizer_tools) {
        options_.on_step("building for " + search_.gpu->name);
        const ExerciseBuild::Executables built = build(gpu_options());
        if (!accept(built.checks)) return false;
        if (managed_memory_is_barred() && build_->needs_managed_memory(gpu_options())) {
            result_.notes.emplace_back(managed_memory_note);
            leave_speed_unmeasured("managed memory is not allowed on this GPU");
            return false;
        }
        result_.backend = "gpu";
        result_.device = search_.gpu->name;
        options_.on_step("running on " + search_.gpu->name);
        for (const std::string& tool : sanitizer_tools) {
            if (!check_on_gpu(built, tool)) return true;
        }
        if (!options_.sanitize && check_on_gpu(built, "")) time_on_gpu(built);
        return true;
    }

    /// Takes the timing lock too, since it would spoil someone else's timing. Under a sanitizer the inputs are small,
    /// so several such runs can share the card.
    bool check_on_gpu(const ExerciseBuild::Executables& built, const std::string& sanitizer_tool) {
        CheckRunner checker = runner(built, gpu_limits);
        checker.is_second_pass = checker.needs_gpu = true;
        if (!sanitizer_tool.empty()) {
            const std::optional<fs::path> sanitizer = cuda_tool("compute-sanitizer");
            if (!sanitizer) throw Error("compute-sanitizer is not installed");
            checker.wrapper = {sanitizer->string(), "--tool=" + sanitizer_tool, "--error-exitcode=9", "--print-limit=1",
                               "--report-api-errors=no"};
        }
        const FileLock lock(timing_lock(search_.gpu->uuid), sanitizer_tool.empty() ? Hold::alone : Hold::shared);
        const bool passed = take(run_checks(checker, checks_of(CheckKind::correctness)), "On the GPU. ");
        if (!passed && sanitizer_tool.empty()) result_.review = "it passes on the emulator, but fails on the GPU";
        return passed;
    }

    void time_on_gpu(const ExerciseBuild::Executables& built) {
        if (take_stored_speed()) return;
        CheckRunner timer = runner(built, gpu_limits);
        timer.needs_gpu = true;
        const FileLock lock(timing_lock(search_.gpu->uuid));
        take(run_checks(timer, checks_of(CheckKind::speed)));
        if (result_.status == Status::crashed || result_.status == Status::timeout)
            result_.review = "it passes on the emulator, but does not finish its timing on the GPU";
    }

    BuildOptions gpu_options() const {
        BuildOptions options =
            build_->options(Target::gpu, search_.gpu ? search_.gpu->architecture : emulated_architecture);
        options.with_peers = options_.is_benchmark && build_->names_peers();
        return options;
    }

    CheckRunner runner(const ExerciseBuild::Executables& built, const Limits& limits) const {
        return {.executable = built.checks.executable(),
                .program = built.program,
                .sources = build_->sources(),
                .limits = limits,
                .seed = options_.seed,
                .is_benchmark = options_.is_benchmark,
                .input_limits = exercise_.limits,
                .data_folders = exercise_.data_folders};
    }

    std::vector<Check> checks_of(CheckKind kind) const {
        std::vector<Check> chosen;
        for (size_t i = 0; i < exercise_.checks.size(); ++i) {
            if (exercise_.checks[i].kind == kind && !result_.checks[i].unmeasured)
                chosen.push_back(exercise_.checks[i]);
        }
        return chosen;
    }

    /// A process for each check, so that one's crash or leak is not another's. True if all pass.
    bool run_separately(const ExerciseBuild::Executables& built, CheckKind kind) {
        options_.on_step("checking");
        const std::vector<Check> checks = checks_of(kind);
        const CheckRunner checker = runner(built, check_limits(exercise_.seconds, exercise_.memory_mb));
        std::vector<CheckRun> runs(checks.size());
        for_each_parallel(checks.size(), options_.jobs, [&](size_t i) {
            runs[i] = run_checks(checker, {&checks[i], 1}).front();
        });
        return take(runs);
    }

    bool take(const std::vector<CheckRun>& runs, const std::string& failure_prefix = "") {
        bool all_passed = true;
        for (const CheckRun& run : runs) {
            Check& check = *std::find_if(result_.checks.begin(), result_.checks.end(),
                                         [&](const Check& c) { return c.name == run.check.name; });
            check = run.check;
            if (check.status == CheckStatus::failed) check.message.insert(0, failure_prefix);
            if (check.kind == CheckKind::speed && !check.output.empty())
                check.message += "\nYour code printed while it was timed, which slows it down.";
            merge(result_.diagnostics, run.diagnostics);
            merge(result_.warnings, run.warnings);
            add_launches(launches_, run.launches);
            result_.doubt = std::max(result_.doubt, run.doubt);
            is_too_serial_ |=
                run.is_serial && check.kind == CheckKind::technique && check.status == CheckStatus::failed;
            all_passed &= run.status == Status::passed;
            if (severity(run.status) > severity(result_.status)) result_.status = run.status;
        }
        return all_passed;
    }

    static int severity(Status status) {
        constexpr Status order[] = {Status::passed, Status::unsupported, Status::failed, Status::crashed,
                                    Status::timeout};
        return static_cast<int>(std::find(std::begin(order), std::end(order), status) - order);
    }

    bool accept(const Built& built) {
        merge(result_.warnings, built.warnings);
        if (built.ok()) return true;
        result_.diagnostics = built.errors;
        if (built.met_a_limit) result_.doubt = std::max(result_.doubt, Doubt::some);
        result_.status = built.is_unsupported() ? Status::unsupported : Status::compile_error;
        return false;
    }

    void leave_speed_unmeasured(const std::string& reason) {
        for (Check& check : result_.checks) {
            if (check.kind != CheckKind::speed || check.unmeasured) continue;
            check.unmeasured = true;
            check.message = "not measured: " + reason;
        }
    }

    std::string why_skipped() const {
        if (result_.status == Status::unsupported) return "not checked: the emulator cannot run this code";
        if (result_.status == Status::compile_error || result_.status == Status::missing)
            return "not checked: there is no program to run";
        return "checked once your code is correct";
    }

    const Exercise& exercise_;
    const GradeOptions& options_;
    Result result_;
    std::vector<fs::path> discards_;
    bool is_too_serial_ = false;
    Launches launches_;
    GpuSearch search_;
    std::optional<ExerciseBuild> build_;
    std::atomic<bool> cancel_nvcc_ = false;
    std::future<Built> opinion_;  ///< last, so that it is waited for before what it uses is destroyed
};

}  // namespace

Result grade(const Exercise& exercise, const Answer& answer, const GradeOptions& options) {
    return Grading(exercise, options).run(answer);
}

Result retime(const Exercise& exercise, const Answer& answer, const Result& graded, const GradeOptions& options) {
    return Grading(exercise, options).retime(answer, graded);
}

}  // namespace warpwise
