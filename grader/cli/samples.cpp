#include <fmt/core.h>

#include <set>

#include "cli/console.h"
#include "course/solution.h"
#include "support/error.h"

namespace warpwise::cli {
namespace {

/// Gives each sample a folder, as `check --from` takes one. Returns how many there were.
size_t write_whole(const std::vector<Sample>& found, const fs::path& into) {
    std::set<fs::path> folders;
    for (const Sample& sample : found) {
        const fs::path folder = (into / sample.name).replace_extension();
        if (!folders.insert(folder).second)
            throw Error("two samples would be written to " + display_path(folder) + "; rename " + sample.name);

        for (const auto& [name, text] : sample.files) write_file(folder / name, text);
    }
    return folders.size();
}

}  // namespace

int write_samples(const Arguments& arguments) {
    size_t count = 0;
    for (const Exercise& exercise : named_or_all(Course(arguments.course), arguments)) {
        const fs::path into = fs::path(arguments.out) / exercise.chapter / exercise.id;
        for (const char* folder : {"wrong", "alternatives"}) count += write_whole(samples(exercise, folder), into);
    }

    print(fmt::format("wrote {} {} in {}\n", count, count == 1 ? "sample" : "samples", display_path(arguments.out)));
    return exit_passed;
}

}  // namespace warpwise::cli
