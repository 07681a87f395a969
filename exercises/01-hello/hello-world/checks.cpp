#include <warpwise/checks.h>
#include <warpwise/program.h>

using namespace warpwise;

CORRECTNESS_CHECK("it prints the greeting", 3) {
    expect_output(run_program(), "Hello, world!");
}

CORRECTNESS_CHECK("it ends the line", 1) {
    const ProgramRun run = run_program();
    expect(!run.output.empty(), "The program prints nothing yet.");
    expect(run.output.back() == '\n',
           "The output stops in mid-line. Put \\n, with a backslash, at the end of the text, "
           "inside its double quotation marks.");
}

CORRECTNESS_CHECK("it reports success when it ends", 0) {
    expect_exit_code(run_program(), 0);
}
