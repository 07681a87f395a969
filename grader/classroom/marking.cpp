#include "classroom/marking.h"

#include <algorithm>
#include <set>

#include "course/figures.h"
#include "course/solution.h"
#include "grading/hidden.h"
#include "process/machine.h"
#include "process/sandbox.h"
#include "report/terminal.h"
#include "support/error.h"
#include "support/parallel.h"
#include "support/sha256.h"
#include "support/text.h"
#include "toolchain/cache.h"
#include "toolchain/nvcc_trial.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

/// The student's program is told its seed, and may print it. So it gets one from which the class's cannot be worked out.
uint64_t seed_for(uint64_t class_seed, const std::string& purpose) {
    constexpr int hexadecimal = 16;
    constexpr size_t seed_digits = 15;
    return std::stoull(sha256(std::to_string(class_seed) + purpose).substr(0, seed_digits), nullptr, hexadecimal);
}

/// The files that every check of the exercise is built from, but for the checks themselves.
std::string digest_of_parts(const Exercise& exercise) {
    std::string all;
    for (const fs::path& folder : {exercise.folder, exercise.common_headers, exercise.shared_headers}) {
        for (const fs::path& path : entries_of(folder)) {
            const std::string name = path.filename().string();
            const auto among = [&](const std::vector<std::string>& names) {
                return std::count(names.begin(), names.end(), name) > 0;
            };
            const bool is_built = is_header(path) || among(exercise.supplied) || name == exercise.speed_file;
            if (is_built && !among(exercise.files)) all += name + sha256(read_file(path));
        }
    }
    return sha256(all);
}

std::string answer_digest(const Job& job) { return sha256(Json(job.hashes).dump()); }

std::string digest_of_data(const Exercise& exercise) {
    std::string all;
    for (const fs::path& folder : hidden_suite(exercise).data_folders) {
        for (const fs::path& file : files_under(folder))
            all += file.lexically_relative(folder).string() + sha256(read_file(file));
    }
    return sha256(all);
}

/// Runs the work, and once more if it throws. Returns the last error's message, or "" if it succeeded.
std::string error_after_retry(const std::function<void()>& work) {
    std::string fault;
    for (int attempt = 0; attempt < 2; ++attempt) {
        try {
            work();
            return "";
        } catch (const std::exception& error) {
            fault = error.what();
        }
    }
    return fault;
}

/// Why a result is no pass, in a line.
std::string failure_of(const Result& result) {
    if (!result.diagnostics.empty()) return result.diagnostics.front().message;
    const auto failed = std::ranges::find(result.checks, CheckStatus::failed, &Check::status);
    if (failed == result.checks.end()) return result.review;
    return "\"" + failed->name + "\" fails. " +
           (failed->is_hidden ? result.review : replace_all(failed->message, "\n", " "));
}

}  // namespace

Assignment assignment_in(const Ledger& ledger, const Course& course) {
    if (!ledger.settings.exercises.empty())
        return {.title = join(ledger.settings.exercises, ", "), .exercises = course.select(ledger.settings.exercises)};

    const Ledger::Input rules = ledger.inputs_for("assignment").at(0);
    const std::string kept = ledger.contents(rules);
    const bool is_in_place = fs::is_regular_file(rules.path) && read_file(rules.path) == kept;
    return read_assignment(is_in_place ? fs::path(rules.path) : ledger.path("files/" + rules.hash), course);
}

void enter_sandbox(const Ledger& ledger) {
    if (start_sandbox(tool_folders()) == Confinement::none) {
        if (ledger.settings.may_be_unsandboxed) return;
        throw Error(
            "there is no sandbox here, so students' code could read and change whatever you can. Install bubblewrap "
            "(`warpwise doctor` says more), or go on regardless with --allow-unsandboxed.");
    }

    for (const fs::path& secret : {fs::path(ledger.settings.course), ledger.out(), cache_folder()}) {
        if (is_readable_in_sandbox(secret))
            throw Error(secret.string() +
                        " lies among the compilers' own files, where students' code could read it. Move it.");
    }
}

Marking::Marking(const Ledger& ledger)
    : ledger_(ledger), course_(ledger.settings.course), assignment_(assignment_in(ledger, course_)) {
    const Ledger::Settings& settings = ledger.settings;
    const Toolset& tools = settings.tools;
    for (const Exercise& exercise : assignment_.exercises) {
        const Json for_cuda = exercise.is_cuda ? Json{settings.backend, tools.nvcc, tools.card} : Json();
        const std::string& parts = speed_digests_[exercise.id] =
            sha256(Json{exercise.id, digest_of_parts(exercise), digest_of_data(exercise), exercise.limits, tools.grader,
                        tools.host_compiler, for_cuda}
                       .dump());

        const std::string hidden =
            exercise.hidden_checks.empty() ? "" : read_file(exercise.solution_folder / hidden_name);
        digests_[exercise.id] =
            sha256(Json{parts, sha256(read_file(exercise.checks_file)), sha256(hidden), exercise.is_program,
                        exercise.seconds, exercise.memory_mb, tools.limits, settings.seed}
                       .dump());
        if (assignment_.speed == SpeedRule::estimated && exercise.speed_file == "speed.cu")
            digests_[exercise.id] = sha256(digests_[exercise.id] + read_card(assignment_.card).figures);
        if (const fs::path figures = exercise.folder / figures_name; !assignment_.medals.empty() && fs::exists(figures))
            digests_[exercise.id] = sha256(digests_[exercise.id] + read_file(figures));
    }
}

Job Marking::job_for(const Ledger::Student& student, const Exercise& exercise) const {
    Job job{&exercise};
    for (const std::string& file : exercise.files) {
        if (const auto found = student.hashes.find(exercise.id + "/" + file); found != student.hashes.end())
            job.hashes[file] = found->second;
    }
    job.key = sha256(digests_.at(exercise.id) + answer_digest(job));
    return job;
}

std::vector<Job> Marking::jobs() const {
    std::vector<Job> jobs;
    std::set<std::string> keys;
    for (const auto& [id, student] : ledger_.students) {
        for (const Exercise& exercise : assignment_.exercises) {
            if (Job job = job_for(student, exercise); keys.insert(job.key).second) jobs.push_back(std::move(job));
        }
    }
    return jobs;
}

Result Marking::mark(const Job& job, const std::vector<Check>& stored_speed, bool reveals) const {
    const ScratchFolder folder;
    for (const auto& [file, hash] : job.hashes) write_file(folder.path() / file, ledger_.contents(hash));
    Answer answer = read_answer(*job.exercise, folder.path());
    for (auto& [file, shown] : answer.shown) shown = file;
    for (Diagnostic& problem : answer.problems) problem.where.file = fs::path(problem.where.file).filename().string();
    return mark(*job.exercise, answer, {.stored_speed = stored_speed, .reveals_hidden = reveals});
}

Result Marking::mark(const Exercise& exercise, const Answer& answer, GradeOptions options) const {
    options.backend = ledger_.settings.backend == "gpu" ? Backend::gpu : Backend::emulator;
    options.seed = seed_for(ledger_.settings.seed, "shown");
    options.keeps_programs = false;
    if (assignment_.speed == SpeedRule::estimated && options.timed && options.backend != Backend::gpu)
        options.card = read_card(assignment_.card);
    return grade_with_hidden(exercise, answer, options, seed_for(ledger_.settings.seed, "hidden"));
}

Result Marking::regrade(const Job& job, bool reveals) const { return mark(job, {}, reveals); }

void Marking::require_reference_passes(const Exercise& exercise) const {
    // A handout and Gradescope's bundle have no reference.
    if (!std::ranges::all_of(exercise.files,
                             [&](const std::string& file) { return fs::exists(exercise.solution_folder / file); }))
        return;

    const Result result = mark(
        exercise, answer_of(solution_files(exercise, Version::reference), exercise.solution_folder), {.timed = false});
    if (result.status != Status::passed)
        throw Error(
            "the reference itself does not pass here, so the fault is the machine's, a limit's or the checks': " +
            failure_of(result));
}

void Marking::set_aside(const Job& job) const {
    ledger_.set_aside("verdicts/" + job.key);
    ledger_.set_aside("timings/" + sha256(speed_digests_.at(job.exercise->id) + answer_digest(job)));
}

void Marking::finish(const Job& job) const {
    // Under Slurm only the node knows its card, so a timing names it.
    const std::string timing_name = "timings/" + sha256(speed_digests_.at(job.exercise->id) + answer_digest(job));
    const bool is_on_gpu = job.exercise->is_cuda && ledger_.settings.backend == "gpu";
    const std::string card = is_on_gpu ? choose_gpu(Backend::gpu).gpu.value_or(Gpu()).name : "";
    const Json stored = ledger_.fetch(timing_name);
    const bool was_timed = !stored.is_null() && stored["card"] == card;
    const std::vector<Check> speed = was_timed ? stored["checks"].get<std::vector<Check>>() : std::vector<Check>();

    // Each try has new folders, and finds any damage in the cache.
    Result result = mark(job, speed, false);
    if (result.machine_fault != MachineFault::unlikely) {
        temporary_folder();
        result = mark(job, speed, false);
    }
    if (result.machine_fault != MachineFault::unlikely) require_reference_passes(*job.exercise);
    if (result.machine_fault == MachineFault::killed)
        result.review =
            "it was killed, twice, perhaps by the system for want of memory. Look at it with --replay, and then use "
            "--regrade or an override";

    const bool earns_points = result.score > 0 || result.status == Status::passed;
    for (const Check& check : result.checks) {
        if (earns_points && !check.no_estimate.empty() && result.review.empty())
            result.review = "it has the points for speed, though there is no estimate: " + check.no_estimate;
    }

    const bool needs_nvcc = job.exercise->is_cuda && !ledger_.settings.tools.nvcc.empty();
    if (needs_nvcc && (!nvcc_may_work() || (!result.review.empty() && !try_nvcc().empty())))
        throw Error("nvcc has stopped working: " + known_nvcc_fault());

    std::vector<Check> timed = result.checks;
    std::erase_if(timed, [](const Check& check) { return check.kind != CheckKind::speed; });
    if (!was_timed && !timed.empty() && std::ranges::none_of(timed, [](const Check& c) { return c.timings.empty(); }))
        ledger_.store(timing_name, {{"card", card}, {"checks", timed}});

    // The handout may have been made without hints.
    result.hint.clear();

    Json verdict = result;
    if (result.machine_fault == MachineFault::killed) verdict["killed"] = true;
    verdict.update({{"files", job.hashes},
                    {"compiler", ledger_.settings.tools.compilers()},
                    {"sandbox", sandbox_name()},
                    {"course_version", course_.version()},
                    {"feedback", render(result, {})}});
    ledger_.store("verdicts/" + job.key, verdict);
}

void Marking::work(std::vector<Job> jobs, size_t workers,
                   const std::function<void(size_t, size_t)>& on_progress) const {
    std::erase_if(jobs, [&](const Job& job) { return is_done(job); });

    // A reference that fails here shows a fault of the machine, which no answer should be blamed for.
    const std::vector<Exercise>& exercises = assignment_.exercises;
    std::vector<std::string> faults(exercises.size());
    for_each_parallel(exercises.size(), workers, [&](size_t i) {
        const auto is_answer = [&](const Job& job) { return job.exercise == &exercises[i] && !job.hashes.empty(); };
        if (std::ranges::any_of(jobs, is_answer))
            faults[i] = error_after_retry([&] { require_reference_passes(exercises[i]); });
    });

    std::atomic<size_t> done = 0;
    for_each_parallel(jobs.size(), workers, [&](size_t i) {
        std::string fault = jobs[i].hashes.empty() ? "" : faults[jobs[i].exercise - exercises.data()];
        if (fault.empty()) fault = error_after_retry([&] { finish(jobs[i]); });
        if (!fault.empty()) ledger_.store("faults/" + jobs[i].key, fault);
        on_progress(++done, jobs.size());
    });
}

std::string Marking::fault(const Job& job) const {
    const Json fault = ledger_.fetch("faults/" + job.key);
    return fault.is_string() ? fault.get<std::string>() : "its job did not finish";
}

}  // namespace warpwise
