#include "classroom/gradescope.h"

#include "course/solution.h"
#include "process/machine.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr size_t longest_gradescope_output = 8000;

/// Beside an installed program, or around a built one.
fs::path grader_source(const Course& course) {
    const fs::path prefix = own_executable().parent_path().parent_path();
    for (const fs::path& root : {prefix / "share/warpwise/source", prefix.parent_path(), course.root()}) {
        if (fs::exists(root / "grader/CMakeLists.txt")) return root;
    }
    throw Error("cannot find the grader's source, which the bundle needs");
}

void add_tree(Files& files, const std::string& prefix, const fs::path& root, const fs::path& path) {
    if (fs::is_regular_file(path)) files[prefix + path.lexically_relative(root).string()] = read_file(path);
    if (path == root / "grader/tests") return;
    for (const fs::path& entry : entries_of(path)) add_tree(files, prefix, root, entry);
}

}  // namespace

Files gradescope_bundle(const Course& course, const Assignment& assignment, const std::string& assignment_file,
                        uint64_t seed) {
    Files files;
    const fs::path source = grader_source(course);
    for (const char* part : {"CMakeLists.txt", "cmake", "grader"}) add_tree(files, "warpwise/", source, source / part);
    for (const char* part : {"course.toml", "include"}) add_tree(files, "course/", course.root(), course.root() / part);

    std::vector<std::string> ids;
    for (const Exercise& exercise : assignment.exercises) {
        for (const fs::path& part : {exercise.folder, exercise.common_headers, exercise.solution_folder / hidden_name,
                                     exercise.solution_folder / data_name})
            add_tree(files, "course/", course.root(), part);
        for (const auto& [name, starter] : solution_files(exercise, Version::starter))
            files["course/" + (exercise.folder / name).lexically_relative(course.root()).string()] = starter;
        ids.push_back(exercise.id);
    }

    for (const char* script : {"setup.sh", "run_autograder"})
        files[script] = read_file(runtime_folder() / "gradescope" / script);
    files[assignment_file.empty() ? "exercises.txt" : "assignment.toml"] =
        assignment_file.empty() ? join(ids, ",") : assignment_file;
    files["seed.txt"] = std::to_string(seed);
    return files;
}

Json gradescope_results(const Ledger& ledger, const Marking& marking, const Standing& standing) {
    Json tests = Json::array();
    for (size_t i = 0; i < marking.assignment().exercises.size(); ++i) {
        const Standing::Item& item = standing.items[i];
        const Exercise& exercise = marking.assignment().exercises[i];
        const Json verdict = marking.verdict(marking.job_for(ledger.students.at(standing.work), exercise));
        // With no results at all, Gradescope shows that the autograder failed, and gives no zero.
        if (verdict.is_null()) throw Error(join(standing.flags, "\n"));
        tests.push_back(
            {{"name", exercise.id + ": " + exercise.title},
             {"score", item.marks.earned},
             {"max_score", item.marks.possible},
             {"status", item.status == "passed" ? "passed" : "failed"},
             {"output", verdict["feedback"]},
             {"extra_data",
              {{"files", verdict["files"]}, {"sandbox", verdict["sandbox"]}, {"compiler", verdict["compiler"]}}}});
    }

    std::vector<std::string> lines = standing.flags;
    if (standing.is_held)
        lines.emplace_back("This score is not final. Mend what is listed, or ask your instructor to look.");
    for (const auto& [path, why] : ledger.unmatched) lines.push_back(path + " was not graded: " + why);

    return {{"score", standing.total.earned},
            {"output", printable(join(lines, "\n").substr(0, longest_gradescope_output))},
            {"output_format", "text"},
            {"test_output_format", "text"},
            {"test_name_format", "text"},
            {"extra_data", {{"held", standing.is_held}}},
            {"tests", tests}};
}

}  // namespace warpwise
