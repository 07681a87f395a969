#include <warpwise/checks.h>
#include <warpwise/program.h>

using namespace warpwise;

namespace {

void expect_sum(int first, int second, const std::string& gap = " ") {
    const ProgramRun run = run_program({}, text(first, gap, second, "\n"));
    expect_output(run, text(first, " + ", second, " = ", first + second));
}

}  // namespace

CORRECTNESS_CHECK("it prints both numbers and their sum", 3) {
    expect_sum(3, 4);
    expect_sum(random_int(50, 99), random_int(10, 49));
    expect_sum(random_int(1000, 999999), random_int(1000, 999999));
    const int largest = static_cast<int>(task_limit("number"));
    expect_sum(largest, largest);
}

CORRECTNESS_CHECK("zero and negative numbers are added too", 1) {
    expect_sum(120, -45);
    expect_sum(0, 0);
    expect_sum(random_int(-999, -1), 0);
    const int lowest = -static_cast<int>(task_limit("number"));
    expect_sum(lowest, random_int(lowest, -1));
    expect_sum(lowest, lowest);
}

CORRECTNESS_CHECK("spaces or line ends may separate the numbers", 1) {
    for (const char* gap : {"\n", "    ", " \n  "}) {
        expect_sum(random_int(1, 999), random_int(1, 999), gap);
    }
    expect_output(run_program({}, "  3  4  \n"), "3 + 4 = 7");
}

CORRECTNESS_CHECK("it reports success when it ends", 0) {
    expect_exit_code(run_program({}, "3 4\n"), 0);
}
