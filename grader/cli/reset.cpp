#include "cli/console.h"
#include "student/session.h"

namespace warpwise::cli {

int reset(const Arguments& arguments) {
    const StudentSession session(arguments.course, print_notice);
    const Exercise exercise = session.exercise_named(arguments.names);
    const bool goes_ahead =
        arguments.yes || is_untouched(exercise) ||
        confirm("Put " + exercise.id + " back to its starter? Your version will be kept in a backup.");
    print(goes_ahead ? session.reset(exercise) + "\n" : "Nothing was changed.\n");
    return exit_passed;
}

}  // namespace warpwise::cli
