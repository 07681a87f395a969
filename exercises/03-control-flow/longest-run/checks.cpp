#include <warpwise/checks.h>
#include <warpwise/program.h>

using namespace warpwise;

namespace {

void expect_longest_run(const std::string& line) {
    std::string best;
    for (size_t start = 0; start < line.size();) {
        const size_t end = line.find_first_not_of(line[start], start);
        const std::string run = line.substr(start, end - start);
        if (run.size() > best.size()) best = run;
        start = end;
    }
    expect_output(run_program({}, line + "\n"),
                  best.empty() ? "no runs" : text(best.substr(0, 1), " ", best.size()));
}

}  // namespace

CORRECTNESS_CHECK("the longest run is found at the start or in the middle", 3) {
    for (const char* line : {"WWL", "LWWD", "WWLDDDW", "WLWLWDDL", "WWLWWWLWWL", "aaAAAb"})
        expect_longest_run(line);
    expect_longest_run(random_text(9, "WLD") + std::string(random_int(10, 20), 'x') + "W");
}

CORRECTNESS_CHECK("a run that reaches the end of the line counts", 2) {
    for (const char* line : {"W", "DD", "WLL", "WWLDDD"}) expect_longest_run(line);
    expect_longest_run(std::string(task_limit("letters"), random_text(1)[0]));
}

CORRECTNESS_CHECK("of equally long runs, the first is reported", 2) {
    for (const char* line : {"WL", "LLWW", "WWLL", "DWWLLDDW"}) expect_longest_run(line);
    const size_t half = task_limit("letters") / 2;
    expect_longest_run(std::string(half, 'z') + std::string(half, 'Z'));
}

CORRECTNESS_CHECK("an empty line has no runs", 1) {
    expect_longest_run("");
}

CORRECTNESS_CHECK("it works on random lines", 2) {
    for (const int length : {5, 12, 40, static_cast<int>(task_limit("letters"))}) {
        expect_longest_run(random_text(length, "WWLD"));
        expect_longest_run(random_text(length, "aAzZ" + random_text(2)));
    }
}

CORRECTNESS_CHECK("it exits with status 0", 0) {
    for (const char* input : {"WWL\n", "\n"}) expect_exit_code(run_program({}, input), 0);
}
