#include "tests/fixture.h"

#include "course/course.h"
#include "course/solution.h"
#include "process/machine.h"
#include "toolchain/tools.h"

namespace warpwise::test {
namespace {

Exercise real(const std::string& id) { return Course(source_root).select({id}).front(); }

std::string without_lines(const fs::path& file, std::string_view having) {
    const std::string text = read_file(file);
    std::vector<std::string> kept;
    for (const std::string_view line : lines_of(text)) {
        if (!contains(line, having)) kept.emplace_back(line);
    }
    return join(kept, "\n") + "\n";
}

}  // namespace

bool has_nvcc() {
    if (!nvcc()) skip("nvcc is not installed");
    return nvcc().has_value();
}

Environment with_nvcc() { return {{"WARPWISE_NVCC", nvcc().value_or("none").string()}}; }

Outcome warpwise(const std::vector<std::string>& arguments, const fs::path& folder, Environment environment) {
    environment.try_emplace("WARPWISE_NVCC", "none");
    environment.try_emplace("WARPWISE_COURSE", "");
    Command command{.argv = {(own_executable().parent_path() / "warpwise").string()},
                    .folder = folder,
                    .environment = environment,
                    .limits = {.wall_seconds = 900}};
    command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
    return run(command);
}

RunResult run_files(const std::vector<std::string>& arguments, const fs::path& folder, const Environment& environment) {
    const ScratchFolder scratch;
    const fs::path report = scratch.path() / "report.json";
    std::vector<std::string> all{"run", "--backend", "emulator", "--report", report.string()};
    all.insert(all.end(), arguments.begin(), arguments.end());
    Outcome outcome = warpwise(all, folder, environment);

    std::string progress;
    for (size_t start = 0; (start = outcome.output.find("warpwise: still running")) != std::string::npos;) {
        const size_t length = outcome.output.find('\n', start) + 1 - start;
        progress += outcome.output.substr(start, length);
        outcome.output.erase(start, length);
    }
    return {outcome, fs::exists(report) ? Json::parse(read_file(report)) : Json::object(), progress};
}

RunResult run_source(const std::string& name, const std::string& source, const Environment& environment) {
    const ScratchFolder scratch;
    write_file(scratch.path() / name, source);
    return run_files({name}, scratch.path(), environment);
}

TestCourse::TestCourse() : root_(scratch_.path() / "Zoë's course (1)") {
    fs::create_directories(root_);
    fs::copy(source_root / "course.toml", root_);
    fs::copy(source_root / "include", root_ / "include");
    for (const char* id : {"hello-world", "word-count", "saxpy"}) {
        const Exercise exercise = real(id);
        for (const fs::path& from : {exercise.folder, exercise.solution_folder}) {
            fs::create_directories(root_ / from.lexically_relative(source_root));
            fs::copy(from, root_ / from.lexically_relative(source_root), fs::copy_options::recursive);
        }
        write_file(file(id), solution_files(exercise, Version::starter).begin()->second);
        write_file(folder(id) / manifest_name,
                   "seconds = 2\n" + without_lines(exercise.folder / manifest_name, "seconds = "));

        // Quick runs take seconds, and `verify` proves them on the real course.
        write_file(folder(id) / "checks.cpp", without_lines(exercise.folder / "checks.cpp", "try_many_lengths("));
    }
}

fs::path TestCourse::folder(const std::string& id) const { return root_ / "exercises" / real(id).chapter / id; }

fs::path TestCourse::file(const std::string& id) const { return folder(id) / real(id).files.front(); }

std::string TestCourse::reference(const std::string& id) const {
    return solution_files(real(id), Version::reference).begin()->second;
}

Outcome TestCourse::shell(const std::string& line) const {
    return run({.argv = {"sh", "-c", line},
                .folder = root_,
                .environment = {{"PATH", own_executable().parent_path().string() + ":" + environment("PATH")},
                                {"WARPWISE_NVCC", "none"}},
                .limits = {.wall_seconds = 900}});
}

Json TestCourse::check(const std::string& id, const std::string& answer, const Environment& environment) const {
    write_file(file(id), answer);
    const Outcome outcome = warpwise({"check", id, "--json", "--backend", "emulator"}, root_, environment);
    const Json document = Json::parse(outcome.output, nullptr, false);
    REQUIRE_MESSAGE(document.is_object(), outcome.output);
    Json result = document["exercises"][0];
    CHECK(outcome.code == (result["status"] == "passed" ? 0 : 1));
    return result;
}

}  // namespace warpwise::test
