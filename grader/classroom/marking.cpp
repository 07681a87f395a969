#include "classroom/marking.h"

#include <algorithm>
#include <set>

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

Assignment assignment_in(const Ledger& ledger, const Course& course) {
    if (ledger.settings.exercises.empty()) return read_assignment(ledger.path("assignment.toml"), course);
    return {.title = join(ledger.settings.exercises, ", "), .exercises = course.select(ledger.settings.exercises)};
}

/// The student's program is told its seed, and may print it. So it gets one from which the class's cannot be worked out.
uint64_t seed_for(uint64_t class_seed, const std::string& purpose) {
    constexpr int hexadecimal = 16;
    return std::stoull(sha256(std::to_string(class_seed) + purpose).substr(0, 15), nullptr, hexadecimal);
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
            if (!among(exercise.files) && (is_header(path) || among(exercise.supplied) || name == exercise.speed_file))
                all += name + sha256(read_file(path));
        }
    }
    return sha256(all);
}

std::string answer_digest(const Job& job) { return sha256(Json(job.hashes).dump()); }

const std::string& compilers() {
    static const std::string names =
        "g++ " + std::string(trim(run(tool_command({host_compiler().string(), "-dumpfullversion"})).output)) +
        (nvcc_works() ? ", nvcc " + toolkit_version() : "");
    return names;
}

}  // namespace

Marking::Marking(const Ledger& ledger)
    : ledger_(ledger), course_(ledger.settings.course), assignment_(assignment_in(ledger, course_)) {
    for (const Exercise& exercise : assignment_.exercises) {
        const std::string& parts = speed_digests_[exercise.id] = digest_of_parts(exercise);
        const std::string hidden =
            exercise.hidden_checks.empty() ? "" : read_file(exercise.solution_folder / hidden_name);
        digests_[exercise.id] =
            sha256(Json{exercise.id, parts, sha256(read_file(exercise.checks_file)), sha256(hidden),
                        exercise.is_program, exercise.seconds, exercise.memory_mb, ledger.settings.seed,
                        exercise.is_cuda ? ledger.settings.backend : "", WARPWISE_VERSION}
                       .dump());
    }
}

void Marking::enter_sandbox() const {
    if (start_sandbox(tool_folders()) == Confinement::none) {
        if (ledger_.settings.may_be_unsandboxed) return;
        throw Error(
            "there is no sandbox here, so students' code could read and change whatever you can. Install bubblewrap "
            "(`warpwise doctor` says more), or go on regardless with --allow-unsandboxed.");
    }
    for (const fs::path& secret : {course_.root(), ledger_.out(), cache_folder()}) {
        if (is_in_plain_sight(secret))
            throw Error(secret.string() +
                        " lies among the compilers' own files, where students' code could read it. Move it.");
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
    const GradeOptions options{.backend = ledger_.settings.backend == "gpu" ? Backend::gpu : Backend::emulator,
                               .seed = seed_for(ledger_.settings.seed, "shown"),
                               .stored_speed = stored_speed,
                               .keeps_programs = false,
                               .reveals_hidden = reveals};
    return grade_with_hidden(*job.exercise, answer, options, seed_for(ledger_.settings.seed, "hidden"));
}

Result Marking::regrade(const Job& job, bool reveals) const { return mark(job, {}, reveals); }

void Marking::finish(const Job& job) const {
    const std::string timing_name =
        "timings/" + sha256(job.exercise->id + speed_digests_.at(job.exercise->id) + answer_digest(job));
    const Json stored = ledger_.fetch(timing_name);
    const Result result = mark(job, stored.is_null() ? std::vector<Check>() : stored.get<std::vector<Check>>(), false);
    std::vector<Check> timed = result.checks;
    std::erase_if(timed, [](const Check& check) { return check.kind != CheckKind::speed; });
    if (stored.is_null() && !timed.empty() &&
        std::none_of(timed.begin(), timed.end(), [](const Check& c) { return c.timings.empty(); }))
        ledger_.store(timing_name, timed);
    Json verdict = result;
    verdict.update({{"files", job.hashes},
                    {"compiler", compilers()},
                    {"sandbox", sandbox_name()},
                    {"course_version", course_.version()},
                    {"feedback", render(result, {})}});
    ledger_.store("verdicts/" + job.key, verdict);
}

void Marking::work(std::vector<Job> jobs, size_t workers,
                   const std::function<void(size_t, size_t)>& on_progress) const {
    std::erase_if(jobs, [&](const Job& job) { return is_done(job); });
    std::atomic<size_t> done = 0;
    for_each_parallel(jobs.size(), workers, [&](size_t i) {
        constexpr int attempts = 2;
        for (int attempt = 1; attempt <= attempts && !is_done(jobs[i]); ++attempt) {
            try {
                finish(jobs[i]);
            } catch (const std::exception& error) {
                if (attempt == attempts) ledger_.store("faults/" + jobs[i].key, error.what());
            }
        }
        on_progress(++done, jobs.size());
    });
}

std::string Marking::fault(const Job& job) const {
    const Json fault = ledger_.fetch("faults/" + job.key);
    return fault.is_string() ? fault.get<std::string>() : "its job did not finish";
}

}  // namespace warpwise
