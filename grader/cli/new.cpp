#include <fmt/core.h>

#include <algorithm>

#include "cli/console.h"
#include "course/solution.h"
#include "process/machine.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise::cli {
namespace {

constexpr int first_cuda_chapter = 11;

bool is_plain(const std::string& name) {
    return !name.empty() && name[0] != '-' &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
}

}  // namespace

int scaffold(const Arguments& arguments) {
    const Course course(arguments.course);
    std::string chapter = arguments.names.at(0);
    const std::string& id = arguments.names.at(1);
    if (!is_plain(chapter) || !is_plain(id) || id[0] < 'a' || id == "common")
        throw Error("a chapter and an id have only small letters, digits and hyphens, and an id starts with a letter");
    if (to_int(chapter)) chapter = course.select({chapter}).front().chapter;

    int order = 1;
    for (const Exercise& other : course.all()) {
        if (other.id == id) throw Error("there is already an exercise called " + id + ", in " + other.chapter);
        if (other.chapter == chapter) order = std::max(order, other.order + 1);
    }
    for (const char* area : {"exercises", "solutions"}) {
        if (fs::exists(course.root() / area / chapter / id))
            throw Error(display_path(course.root() / area / chapter / id) + " is already there");
    }

    const bool is_cuda =
        to_int(chapter.substr(0, chapter.find('-'))).value_or(first_cuda_chapter) >= first_cuda_chapter;
    const fs::path templates = runtime_folder() / "scaffold" / (is_cuda ? "cuda" : "cpp");
    const auto filled = [&](const std::string& text) {
        return replace_all(replace_all(replace_all(text, "NAME", replace_all(id, "-", "_")), "@ID@", id), "@ORDER@",
                           std::to_string(order));
    };

    for (const fs::path& area : entries_of(templates)) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(area)) {
            const fs::path name = filled(entry.path().lexically_relative(area).string());
            if (entry.is_regular_file())
                write_file(course.root() / area.filename() / chapter / id / name, filled(read_file(entry)));
        }
    }

    const Exercise exercise = load_exercise(course.root(), chapter, id);
    for (const auto& [name, starter] : solution_files(exercise, Version::starter))
        write_file(exercise.folder / name, starter);

    print(
        fmt::format("Made {} and {}.\nEdit the task, the checks and the reference. Then: warpwise starters {} && "
                    "warpwise verify {}\n",
                    display_path(exercise.folder), display_path(exercise.solution_folder), id, id));
    return exit_passed;
}

}  // namespace warpwise::cli
