#include <warpwise/checks.h>
#include <warpwise/program.h>

using namespace warpwise;

namespace {

int steps_from(long long n) {
    int steps = 0;
    for (; n != 1; ++steps) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    return steps;
}

void expect_steps(const std::vector<int>& starts, const std::string& gap = " ",
                  const std::string& ending = "\n") {
    std::string input;
    std::string expected;
    for (const int start : starts) {
        input += text(input.empty() ? "" : gap, start);
        expected += text(steps_from(start), "\n");
    }
    expect_output(run_program({}, input + ending), expected);
}

}  // namespace

CORRECTNESS_CHECK("the steps from one number are counted", 3) {
    for (const int start : {2, 6, 3, 27, random_int(28, 999), random_int(1000, 9999)})
        expect_steps({start});
}

CORRECTNESS_CHECK("the number 1 takes no steps", 1) {
    expect_steps({1});
}

CORRECTNESS_CHECK("each number of the input gets its own count", 3) {
    expect_steps({2, 4});
    expect_steps({6, 1, 27});
    expect_steps(random_ints(3, 2, 99), " ", "");
    expect_steps({7, 7, 3}, "  \n\n", " \n");
    expect_steps(random_ints(40, 2, 9999), "\n");
    expect_steps(random_ints(task_limit("count"), 1, 9999));
}

CORRECTNESS_CHECK("values on the way may be too large for 32 bits", 2) {
    const int largest = static_cast<int>(task_limit("number"));
    // The first start to overflow an int, the first to overflow an unsigned, the highest climb and
    // the longest way down.
    for (const int start : {113383, 159487, 704511, 837799, largest, random_int(100000, largest)})
        expect_steps({start});
}

CORRECTNESS_CHECK("with no numbers, nothing is printed", 0) {
    for (const char* input : {"", "\n"}) {
        const ProgramRun run = run_program({}, input);
        expect(run.output.find_first_not_of(" \n") == std::string::npos,
               text("There was no number to read, but the program printed ", show(run.output),
                    ". Print a count only after a read that succeeded."));
    }
}

CORRECTNESS_CHECK("it exits with status 0", 0) {
    for (const char* input : {"6\n", ""}) expect_exit_code(run_program({}, input), 0);
}
