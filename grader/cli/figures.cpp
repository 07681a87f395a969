#include "cli/console.h"
#include "grading/reference_figures.h"

namespace warpwise::cli {

int figures(const Arguments& arguments) {
    GradeOptions options = grade_options(arguments);
    int stale = 0;
    for (const Exercise& exercise : named_or_all(Course(arguments.course), arguments)) {
        const bool has_figures = !exercise.speed_file.empty() || (exercise.is_cuda && !exercise.is_program);
        const std::string path = display_path(exercise.folder / figures_name);
        if (!has_figures) continue;

        if (!arguments.check_only) {
            options.on_step = [&](const std::string& step) { show_step(exercise.id + ": " + step); };
            write_figures(exercise, work_out_figures(exercise, options));
            print("wrote " + path + "\n");
        } else if (read_figures(exercise).digest != digest_for_figures(exercise)) {
            ++stale;
            print(path + " is out of date: run `warpwise figures " + exercise.id + "`\n");
        }
    }

    if (arguments.check_only && stale == 0) print("The references' figures are current.\n");
    return stale > 0 ? exit_failed : exit_passed;
}

}  // namespace warpwise::cli
