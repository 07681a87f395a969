#pragma once

#include <string>
#include <vector>

/// @file
/// Checking an exercise that is a whole program, with its own `main`.

namespace warpwise {

/// What the student's program did.
struct ProgramRun {
    int exit_code = 0;
    std::string output;  ///< standard output
    std::string errors;  ///< standard error, which the student is also shown
};

/// Runs the program with these arguments and this standard input, and names both with given(). A crash, or a mistake
/// that the sanitizers or the emulator find, fails the check.
ProgramRun run_program(const std::vector<std::string>& arguments = {}, const std::string& input = "");

/// The contents of a file, such as "data/small.out", or one that the program was to write. If there is none, the check
/// fails.
std::string file_contents(const std::string& path);

/// Fails the check unless the program printed `expected`, showing the first line that differs. Spaces at the ends of
/// lines, and line ends at the very end, do not count.
void expect_output(const ProgramRun& run, const std::string& expected);

/// Fails the check unless the program exited with this status.
void expect_exit_code(const ProgramRun& run, int expected);

}  // namespace warpwise
