#include "cli/console.h"
#include "student/session.h"

namespace warpwise::cli {

int solution(const Arguments& arguments) {
    const StudentSession session(arguments.course, print_notice);
    const Exercise exercise = session.exercise_named(arguments.names);
    const std::string text = reference_text(exercise, style_for(stdout));
    if (arguments.yes || session.progress().of(exercise.id).passed ||
        confirm("You have not passed " + exercise.id + " yet. Show an answer all the same?")) {
        print(text);
    } else {
        print("`warpwise hint " + exercise.id + "` gives a smaller step.\n");
    }
    return exit_passed;
}

}  // namespace warpwise::cli
