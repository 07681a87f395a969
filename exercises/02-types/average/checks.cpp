#include <warpwise/checks.h>
#include <warpwise/program.h>

using namespace warpwise;

namespace {

void expect_mean(long long first, long long second, long long third) {
    const char* thirds[] = {".00", ".33", ".67"};
    const long long sum = first + second + third;
    const ProgramRun run = run_program({}, text(first, " ", second, " ", third, "\n"));
    expect_output(run, text(sum / 3, thirds[sum % 3]));
}

/// Tries three random readings of at most `high`, whose sum leaves this remainder on division by 3.
void expect_random_mean(int low, int high, int remainder) {
    const long long first = random_int(low, high);
    const long long second = random_int(low, high);
    long long third = random_int(low, high - 2);
    while ((first + second + third) % 3 != remainder) ++third;
    expect_mean(first, second, third);
}

}  // namespace

CORRECTNESS_CHECK("a whole mean is printed with two decimal places", 1) {
    expect_mean(10, 20, 30);
    expect_mean(0, 0, 0);
    expect_random_mean(100, 9999, 0);
}

CORRECTNESS_CHECK("the fraction is kept, and rounded", 2) {
    expect_mean(1, 2, 2);
    expect_mean(0, 0, 1);
    for (const int remainder : {1, 2}) expect_random_mean(100, 9999, remainder);
}

CORRECTNESS_CHECK("a mean of nine digits loses none of them", 1) {
    for (const int remainder : {1, 2, 0}) expect_random_mean(100000000, 700000000, remainder);
}

CORRECTNESS_CHECK("the sum may be too large for an int", 2) {
    const long long largest = task_limit("reading");
    expect_mean(largest, largest, largest - 1);
    expect_mean(largest, largest, largest);
    expect_mean(0, largest, 0);
    for (const int remainder : {0, 1}) expect_random_mean(1500000000, 2000000000, remainder);
}
