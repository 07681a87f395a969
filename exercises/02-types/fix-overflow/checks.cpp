#include <warpwise/checks.h>
#include <warpwise/program.h>

using namespace warpwise;

namespace {

void expect_size(long long width, long long height, long long slices) {
    const ProgramRun run = run_program({}, text(width, " ", height, " ", slices, "\n"));
    const long long voxels = width * height * slices;
    expect_output(run, text(voxels, " voxels\n", 2 * voxels, " bytes\n"));
}

}  // namespace

CORRECTNESS_CHECK("small scans are still right", 0) {
    expect_size(1, 1, 1);
    expect_size(512, 512, 100);
    expect_size(random_int(2, 300), random_int(301, 900), random_int(2, 900));
}

CORRECTNESS_CHECK("the bytes may be too many for an int", 1) {
    expect_size(1024, 1024, 1024);
    expect_size(random_int(1000, 1100), random_int(1101, 1200), random_int(1000, 1500));
}

CORRECTNESS_CHECK("the voxels may be too many for an int", 2) {
    expect_size(4096, 4096, 3000);
    expect_size(random_int(2000, 4000), random_int(4001, 9000), random_int(2000, 9000));
}

CORRECTNESS_CHECK("any two of the sides may multiply to more than an int holds", 2) {
    const long long longest = task_limit("side");
    const int side = random_int(70000, 99999);
    expect_size(side, longest, 1);
    expect_size(1, side, longest);
    expect_size(longest, 1, side);
    expect_size(longest - 1, longest - 3, side);
    expect_size(longest, longest, longest);
}
