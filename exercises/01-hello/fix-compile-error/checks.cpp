#include <warpwise/checks.h>
#include <warpwise/program.h>

using namespace warpwise;

namespace {

void expect_timer(int hours, int minutes) {
    const ProgramRun run = run_program({}, text(hours, " ", minutes, "\n"));
    expect_output(run, text("Set the timer to ", 60 * hours + minutes, " minutes."));
}

}  // namespace

CORRECTNESS_CHECK("whole hours are turned into minutes", 2) {
    for (const int hours : {3, 1, random_int(4, 23), 24, 0}) expect_timer(hours, 0);
}

CORRECTNESS_CHECK("the remaining minutes are added", 2) {
    expect_timer(2, 15);
    expect_timer(0, random_int(2, 58));
    expect_timer(random_int(1, 23), random_int(1, 58));
    expect_timer(0, 1);
    expect_timer(static_cast<int>(task_limit("hours")), static_cast<int>(task_limit("minutes")));
}

CORRECTNESS_CHECK("it reports success when it ends", 0) {
    expect_exit_code(run_program({}, "2 15\n"), 0);
}
