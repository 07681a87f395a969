#include <fmt/core.h>

#include <algorithm>

#include "cli/console.h"
#include "course/progress.h"
#include "course/solution.h"
#include "process/machine.h"
#include "report/json.h"
#include "support/error.h"

namespace warpwise::cli {
namespace {

Progress load_progress(const Course& course) {
    Progress progress(course.root());
    if (!progress.notice().empty()) print(progress.notice() + "\n", stderr);
    return progress;
}

std::vector<Exercise> first_unsolved(const Course& course) {
    const Progress progress = load_progress(course);
    for (const Exercise& exercise : course.all()) {
        if (!progress.of(exercise.id).passed) return {exercise};
    }
    return {};
}

/// A course that cannot be written to can still be checked.
void save_progress(const Course& course, const Result& result) {
    try {
        fs::create_directories(Progress::folder(course.root()));
        const FileLock lock(Progress::folder(course.root()) / "lock");
        load_progress(course).record(result);
    } catch (const std::runtime_error& error) {
        print(std::string("Your progress was not saved: ") + error.what() + "\n", stderr);
    }
}

Answer answer_for(const Exercise& exercise, const Arguments& arguments) {
    if (arguments.solution) return answer_of(solution_files(exercise, Version::reference), exercise.solution_folder);
    return read_answer(exercise, arguments.from.empty() ? exercise.folder : fs::path(arguments.from));
}

std::string what_next(const Course& course, const Exercise& exercise, const Result& result, bool is_own_work,
                      uint64_t seed) {
    std::string out;
    if (result.status != Status::passed && is_own_work) {
        out += fmt::format("The task:  {}\n", display_path(exercise.folder / "README.md"));
        for (const std::string& name : exercise.files)
            out += fmt::format("Your file: {}\n", display_path(exercise.folder / name));
    }
    if (std::any_of(result.checks.begin(), result.checks.end(),
                    [](const Check& c) { return c.status == CheckStatus::failed; })) {
        out += fmt::format("To get the same inputs again, add --seed {}\n", seed);
    }
    if (result.status == Status::passed && is_own_work) {
        try {
            const std::vector<Exercise> next = first_unsolved(course);
            out += next.empty()
                       ? "That was the last one. Well done!\n"
                       : fmt::format("Next: {}, in {}\n", next[0].id, display_path(next[0].folder / "README.md"));
        } catch (const Error&) {
            return out;  // another exercise is broken, which takes nothing from this pass
        }
    }
    return out;
}

}  // namespace

int check(const Arguments& arguments) {
    const Course course(arguments.course);
    if (!arguments.from.empty() && !fs::is_directory(arguments.from))
        throw Error("--from needs a folder, and " + arguments.from + " is not one");
    const bool is_own_work = !arguments.solution && arguments.from.empty();
    if (!is_own_work && !arguments.all && arguments.names.empty())
        throw Error("name an exercise or a chapter, or add --all");
    const std::vector<Exercise> exercises =
        arguments.all || !arguments.names.empty() ? named_or_all(course, arguments) : first_unsolved(course);
    const Style style = style_for(stdout);
    GradeOptions options = grade_options(arguments);

    std::vector<Result> results;
    for (const Exercise& exercise : exercises) {
        options.on_step = [&](const std::string& step) { show_step(exercise.id + ": " + step); };
        const Result& result = results.emplace_back(grade(exercise, answer_for(exercise, arguments), options));
        if (is_own_work) save_progress(course, result);
        if (arguments.json) continue;
        print(exercises.size() > 1
                  ? render_summary(result, style)
                  : render(result, style) + what_next(course, exercise, result, is_own_work, options.seed));
    }
    const auto failed =
        std::find_if(results.begin(), results.end(), [](const Result& r) { return r.status != Status::passed; });
    if (arguments.json) {
        print(json_document({{"seed", options.seed}, {"exercises", results}}));
    } else if (results.empty()) {
        print("Every exercise is done. `warpwise check --all` checks them all again.\n");
    } else if (results.size() > 1 && failed != results.end()) {
        print("\n" + render(*failed, style) +
              what_next(course, exercises[failed - results.begin()], *failed, is_own_work, options.seed));
    }
    return failed == results.end() ? exit_passed : exit_failed;
}

}  // namespace warpwise::cli
