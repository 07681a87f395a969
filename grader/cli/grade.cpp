#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "classroom/enrolment.h"
#include "classroom/gradescope.h"
#include "classroom/names.h"
#include "classroom/publish.h"
#include "classroom/slurm.h"
#include "classroom/upkeep.h"
#include "cli/console.h"
#include "process/machine.h"
#include "process/run.h"
#include "support/error.h"
#include "support/text.h"
#include "toolchain/nvcc_trial.h"

namespace warpwise::cli {
namespace {

constexpr size_t most_listed = 12;

bool has_cuda(const Assignment& assignment) { return std::ranges::any_of(assignment.exercises, &Exercise::is_cuda); }

Assignment rules_for(const Arguments& arguments, const Ledger& ledger, const Course& course) {
    const bool is_remembered = arguments.exercises.empty() && arguments.assignment.empty() && !ledger.is_new();
    return is_remembered ? assignment_in(ledger, course) : assignment_named(arguments, course);
}

std::string backend_for(const Arguments& arguments, const Ledger& ledger, const Assignment& assignment) {
    const Backend asked = backend_under(assignment, arguments);
    if (asked != Backend::automatic) return asked == Backend::gpu ? "gpu" : "emulator";
    if (!ledger.is_new()) return ledger.settings.backend;
    if (!has_cuda(assignment) || arguments.slurm)
        return has_cuda(assignment) && arguments.gpus > 0 ? "gpu" : "emulator";

    const GpuSearch search = choose_gpu(asked);
    if (search.is_unusable) print(note_on_unusable(search) + "\n", stderr);
    return search.gpu ? "gpu" : "emulator";
}

void choose_settings(const Arguments& arguments, Ledger& ledger, const Assignment& assignment) {
    Ledger::Settings& settings = ledger.settings;
    settings.backend = backend_for(arguments, ledger, assignment);
    settings.seed = arguments.seed.value_or(ledger.is_new() ? private_seed() : settings.seed);
    if (!arguments.column.empty()) settings.column = arguments.column;

    settings.exercises.clear();
    for (const Exercise& exercise : assignment.exercises) {
        if (assignment.weights.empty()) settings.exercises.push_back(exercise.id);
        if (assignment.speed == SpeedRule::required && exercise.speed_file == "speed.cu" && settings.backend != "gpu")
            throw Error("the assignment requires speed, so " + exercise.id + " must be graded on a GPU");
    }
    if (settings.backend == "gpu" && !arguments.slurm) choose_gpu(Backend::gpu);
}

Toolset toolset_for(const Arguments& arguments, const Ledger& ledger, const Assignment& assignment) {
    Toolset tools = local_toolset(has_cuda(assignment));
    if (has_cuda(assignment) && !known_nvcc_fault().empty())
        print(note_on_broken_nvcc(known_nvcc_fault()) + "\n", stderr);

    // It stays out of use for the whole run, even if it starts to work.
    if (assignment.speed == SpeedRule::estimated && has_cuda(assignment) && tools.nvcc.empty())
        throw Error("the assignment's speed is estimated, which needs nvcc. `warpwise toolkit install` installs it.");
    if (tools.nvcc.empty() && has_cuda(assignment)) disable_nvcc();

    if (ledger.settings.backend != "gpu" || !has_cuda(assignment)) return tools;
    if (arguments.slurm && tools.nvcc.empty()) tools.nvcc = nodes_nvcc;
    if (!arguments.slurm) tools.card = find_gpu().gpu.value_or(Gpu()).name;
    return tools;
}

void take_inputs(const Arguments& arguments, Ledger& ledger) {
    for (const auto& [flag, file] : {std::pair{"assignment", arguments.assignment},
                                     {"adjustments", arguments.adjustments},
                                     {"roster", arguments.roster},
                                     {"gradebook", arguments.gradebook}}) {
        if (!file.empty()) take_input(ledger, flag, file);
    }
    for (const std::string& file : arguments.marks) take_input(ledger, "marks", file);
}

/// A folder that is named by an id from grades.csv adds to that student's work, which may be a team's.
void assign_folders_to_work(Download& download, const std::vector<Standing>& standings) {
    for (Submission& submission : download.submissions) {
        const auto is_named = [&](const Standing& each) {
            return each.student.id == submission.student.id && !each.work.empty();
        };
        const auto named = std::ranges::find_if(standings, is_named);
        if (submission.platform == Platform::none && named != standings.end())
            submission.student = {named->work, named->work};
    }
}

void take_download(const Arguments& arguments, Ledger& ledger, const Course& course, const Assignment& assignment,
                   const Records& records) {
    const std::string& source = arguments.names.front();
    if ((fs::weakly_canonical(ledger.out()).string() + "/")
            .starts_with(fs::weakly_canonical(fs::absolute(source)).string() + "/"))
        throw Error("--out must not be inside the submissions");

    const std::vector<Standing> so_far = records.enrolled(ledger);
    std::set<std::string> known_ids;
    for (const Standing& each : so_far) {
        known_ids.insert(lower_case(each.student.id));
        known_ids.insert(each.other_ids.begin(), each.other_ids.end());
    }

    Download download = sort_download(source, course, assignment.exercises, !arguments.gradescope.empty(), known_ids);
    if (!arguments.gradescope.empty() && download.submissions.empty())
        download.submissions.push_back({{"submission", "submission"}});
    if (download.submissions.empty()) {
        throw Error("there is no student's work in " + source +
                    ". It needs a folder or archive for each student, or to be a download from Canvas, Moodle, "
                    "Brightspace, Blackboard or Gradescope.");
    }

    assign_folders_to_work(download, so_far);
    ledger.take_in(download);
}

/// The work of the student whom a flag names.
const Ledger::Student& work_of(const std::string& called, const char* flag, const Ledger& ledger,
                               const Records& records) {
    std::vector<Standing> standings = records.enrolled(ledger);
    const Standing* standing = student_called(standings, called, flag);
    if (standing == nullptr && ledger.students.contains(called)) return ledger.students.at(called);  // a team
    if (standing == nullptr) throw Error("no student in " + display_path(ledger.out()) + " has the id " + called);
    if (standing->work.empty()) throw Error(called + " has handed in nothing");
    return ledger.students.at(standing->work);
}

void set_aside(const std::string& called, const Ledger& ledger, const Marking& marking, const Records& records) {
    std::vector<Job> jobs = called == "all" ? marking.jobs() : std::vector<Job>();
    for (const Exercise& exercise : marking.assignment().exercises) {
        if (called != "all") jobs.push_back(marking.job_for(work_of(called, "--regrade", ledger, records), exercise));
    }
    for (const Job& job : jobs) marking.set_aside(job);
}

std::string listed(const std::string& title, const std::vector<std::string>& lines, size_t most = most_listed) {
    std::string out = lines.empty() ? "" : "\n" + title + "\n";
    for (size_t i = 0; i < std::min(lines.size(), most); ++i) out += "  " + printable(lines[i]) + "\n";
    return lines.size() > most ? out + fmt::format("  ... and {} more, in index.html\n", lines.size() - most) : out;
}

std::string describe_class(const Summary& summary, const Ledger& ledger) {
    std::vector<std::string> flags, absent, ungraded;
    size_t held = 0;
    for (const Standing& standing : summary.standings) {
        for (const std::string& flag : standing.flags) flags.push_back(standing.student.id + ": " + flag);
        if (standing.work.empty()) absent.push_back(standing.student.id + ": " + standing.student.name);
        held += standing.is_held ? 1 : 0;
    }
    for (const auto& [path, why] : ledger.unmatched) ungraded.push_back(path + ": " + why);

    std::string out = fmt::format("Students: {}{}. Sandbox: {}.\n", summary.standings.size(),
                                  held > 0 ? fmt::format(", of whom {} held for review", held) : "", summary.sandbox);
    for (const std::string& note : summary.notes) out += printable(note) + "\n";
    return out + listed("Scores that changed", summary.changes, SIZE_MAX) +
           listed("Before you upload", summary.warnings) + listed("To look at", flags) +
           listed("Handed in nothing", absent) + listed("Files that were not graded", ungraded) + "\nOpen " +
           display_path(ledger.out() / "index.html") + "\n";
}

int replay(const Arguments& arguments, const Ledger& ledger) {
    const Marking marking(ledger);
    const Records records(ledger, marking.assignment(), false);
    const Ledger::Student& work = work_of(arguments.replay, "--replay", ledger, records);
    if (ledger.settings.tools.nvcc.empty()) disable_nvcc();

    bool agrees = true;
    for (const Exercise& exercise : marking.assignment().exercises) {
        const Job job = marking.job_for(work, exercise);
        const Result result = marking.regrade(job, true);
        const Json stored = marking.verdict(job);
        const bool is_same = !stored.is_null() && stored["score"] == result.score;
        agrees &= is_same;

        std::string comparison = "That is the score on record.";
        if (stored.is_null()) {
            comparison = "No score is on record for these checks.";
        } else if (!is_same) {
            comparison = "The score on record is " + stored["score"].dump() + ".";
        }
        print(render(result, style_for(stdout)) + comparison + "\n\n");
    }
    return agrees ? exit_passed : exit_failed;
}

void show_progress(size_t done, size_t all) {
    const std::string words = fmt::format("{} of {} answers graded", done, all);
    if (is_terminal(stderr)) return show_step(words);

    constexpr size_t logged_steps = 10;
    if (done * logged_steps / all != (done - 1) * logged_steps / all) print(words + "\n", stderr);
}

}  // namespace

int grade_class(const Arguments& arguments) {
    if (!arguments.plan.empty()) {
        work_as_task(Ledger(arguments.out), arguments.plan, arguments.task);
        return exit_passed;
    }

    if (Ledger(arguments.out).is_new() && arguments.names.empty())
        throw Error("name the folder or archive of submissions");
    const Course course(!arguments.course.empty() || Course::find({}) ? arguments.course
                                                                      : Ledger(arguments.out).settings.course);

    fs::create_directories(Ledger(arguments.out).path(""));
    const FileLock lock(fs::path(arguments.out) / ".ledger/lock");
    Ledger ledger(arguments.out);
    ledger.settings.course = course.root().string();
    ledger.settings.may_be_unsandboxed = arguments.allow_unsandboxed;
    temporary_folder();
    if (!arguments.slurm) enter_sandbox(ledger);

    if (ledger.format() < Ledger::newest_format) {
        migrate_inputs(ledger);
        ledger.settings.tools = toolset_for(arguments, ledger, assignment_in(ledger, course));
        migrate_verdicts(ledger);
    }
    restore_files(ledger);
    if (!arguments.replay.empty()) return replay(arguments, ledger);

    // Whatever is wrong with the instructor's own files is found before anything is changed or graded.
    const Assignment assignment = rules_for(arguments, ledger, course);
    choose_settings(arguments, ledger, assignment);
    take_inputs(arguments, ledger);
    const Records records(ledger, assignment, !arguments.gradebook.empty() || !arguments.column.empty());
    if (!arguments.names.empty()) take_download(arguments, ledger, course, assignment, records);
    records.record_arrival_times(ledger);

    const Toolset before = std::exchange(ledger.settings.tools, toolset_for(arguments, ledger, assignment));
    const Marking marking(ledger);
    sum_up(ledger, marking, records);  // a dry run, for the Errors that it throws
    if (!arguments.regrade.empty()) set_aside(arguments.regrade, ledger, marking, records);
    ledger.save();

    if (!ledger.is_new() && before != ledger.settings.tools)
        print("Answers are graded again, because " + change_between(before, ledger.settings.tools) + ".\n", stderr);
    set_aside_mixed(ledger, marking);
    if (arguments.slurm) {
        work_on_slurm(
            ledger, marking,
            {arguments.partition, arguments.gpus, arguments.time, std::max<size_t>(1, arguments.jobs), arguments.tasks},
            [](const std::string& words) { print(words + "\n", stderr); });
    } else {
        marking.work(marking.jobs(), arguments.jobs > 0 ? arguments.jobs : core_count(), show_progress);
    }

    Summary summary = sum_up(ledger, marking, records);
    publish(summary, ledger, marking, records, arguments.overwrite);
    if (!arguments.gradescope.empty())
        write_file(arguments.gradescope, gradescope_results(ledger, marking, summary.standings.front())
                                             .dump(1, ' ', false, Json::error_handler_t::replace));

    print(describe_class(summary, ledger));
    if (summary.faults > 0)
        throw Error(
            fmt::format("{} answers were not graded, through no fault of theirs. Mend the cause, and run this again.",
                        summary.faults));
    return exit_passed;
}

}  // namespace warpwise::cli
