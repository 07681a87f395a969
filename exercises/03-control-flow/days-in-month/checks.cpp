#include <warpwise/checks.h>
#include <warpwise/program.h>

using namespace warpwise;

namespace {

ProgramRun run_on(int month, int year) {
    return run_program({}, text(month, " ", year, "\n"));
}

int random_leap_year() {
    return 100 * random_int(16, 99) + 4 * random_int(1, 24);
}

}  // namespace

CORRECTNESS_CHECK("every month of an ordinary year has its length", 3) {
    int month = 0;
    for (const int days : {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31})
        expect_output(run_on(++month, random_leap_year() + random_int(1, 3)), text(days));
}

CORRECTNESS_CHECK("a leap year lengthens February, and no other month", 2) {
    int month = 0;
    for (const int days : {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31})
        expect_output(run_on(++month, random_leap_year()), text(days));
    expect_output(run_on(2, 2024), "29");
    expect_output(run_on(2, 2020), "29");
    expect_output(run_on(2, 2022), "28");
    expect_output(run_on(2, 9999), "28");
}

CORRECTNESS_CHECK("a century is a leap year only if it is divisible by 400", 2) {
    for (const int year : {1900, 2200, 3000, 400 * random_int(6, 24) + 100 * random_int(1, 3)})
        expect_output(run_on(2, year), "28");
    for (const int year : {2000, 1600, 400 * random_int(6, 24)})
        expect_output(run_on(2, year), "29");
    expect_output(run_on(3, 2000), "31");
    expect_output(run_on(4, 2000), "30");
}

CORRECTNESS_CHECK("a number outside 1 to 12 is no month", 2) {
    for (const int month : {13, 0, -1, random_int(14, 999), random_int(-999, -2)})
        expect_output(run_on(month, random_int(1600, 9999)), "no such month");
    expect_output(run_on(14, random_leap_year()), "no such month");
}

CORRECTNESS_CHECK("it exits with status 0", 0) {
    for (const int month : {1, 2, 13}) expect_exit_code(run_on(month, 2024), 0);
}
