#include "cli/console.h"
#include "course/progress.h"
#include "course/solution.h"

namespace warpwise::cli {

int starters(const Arguments& arguments) {
    const Course course(arguments.course);
    int stale = 0;
    for (const Exercise& exercise : named_or_all(course, arguments)) {
        for (const auto& [name, starter] : solution_files(exercise, Version::starter)) {
            const fs::path path = exercise.folder / name;
            const bool exists = fs::exists(path);
            if (exists && read_file(path) == starter) continue;

            ++stale;
            if (arguments.check_only) {
                print(display_path(path) + " is not the starter that its reference gives\n");
                continue;
            }

            const std::string backup =
                exists ? "; what it held is in " + display_path(back_up(course.root(), path)) : "";
            write_file(path, starter);
            print("wrote " + display_path(path) + backup + "\n");
        }
    }

    if (stale == 0) print("The starters are current.\n");
    return stale > 0 && arguments.check_only ? exit_failed : exit_passed;
}

}  // namespace warpwise::cli
