#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include "round_trip.h"

using namespace warpwise;

namespace {

/// A few roundings to float.
constexpr Tolerance tolerance{.relative = 1e-6};

/// Every copy makes the host wait, so copying an element at a time goes far beyond this.
constexpr size_t most_waits = 50;

void expect_done_by_kernels(const Counts& counts, size_t n) {
    const size_t written = counts.global_store_bytes / sizeof(float) + counts.global_atomics;
    expect(written >= n,
           text("The speeds are right, but kernels wrote ", written, " of the ", n,
                ". Copy the times to the device, launch the kernel, and copy the speeds back."));
    const size_t read = counts.global_load_bytes / sizeof(double);
    expect(read >= 2 * n,
           text("The speeds are right, but kernels read ", read, " of the ", 2 * n,
                " times. Send both arrays to the device, and leave the arithmetic to the kernel."));
}

Profile expect_speeds(int n) {
    const double distance = random_real(500, 900);
    given(text("n = ", n, ", distance = ", distance));
    std::vector<double> starts(n);
    std::vector<double> ends(n);
    std::vector<double> expected(n);
    for (int i = 0; i < n; ++i) {
        starts[i] = random_real(1e9, 2e9);
        ends[i] = starts[i] + random_real(15, 60);
        expected[i] = distance / (ends[i] - starts[i]);
    }
    std::vector<float> speeds;
    Profile profile = profile_of([&] { speeds = average_speeds(starts, ends, distance); });
    expect_equal(speeds.size(), expected.size(), "the number of speeds");
    expect_all_close(speeds, expected, tolerance, "speeds");
    if (has_counts()) expect_done_by_kernels(profile.total(), n);
    return profile;
}

size_t free_device_bytes() {
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    cudaMemGetInfo(&free_bytes, &total_bytes);
    return free_bytes;
}

/// Also finds memory that is kept in a static variable, which is not reported as a leak.
void expect_speeds_and_frees(int n) {
    const size_t before = free_device_bytes();
    expect_few_waits(expect_speeds(n), most_waits);
    const size_t after = free_device_bytes();
    expect(on_gpu() || after >= before,
           text("average_speeds returns with ", before - after,
                " bytes of device memory still allocated. Give each cudaMalloc a cudaFree."));
}

void try_busiest_road() {
    const int n = static_cast<int>(task_limit("n"));
    dry_run([&] {
        given(text("n = ", n));
        const std::vector<double> times(n);
        const Profile profile = profile_of([&] { average_speeds(times, times, 600); });
        const double written = static_cast<double>(n) * sizeof(float);
        expect_grid_covers(profile, 2.0 * n * sizeof(double), written);
    });
}

}  // namespace

CORRECTNESS_CHECK("the speeds of a few cars come back", 3) {
    for (const int n : {3, 1, 2, 31}) expect_speeds(n);
}

CORRECTNESS_CHECK("the speeds of any number of cars come back", 3) {
    for (const int n : {33, 255, 256, 257, 1025, 4097}) expect_speeds_and_frees(n);
    // Above 256 * 1024, a launch with its two numbers swapped is refused.
    const Profile profile = expect_speeds(263'001);
    expect_many_blocks(profile);
    expect_earlier_lessons(profile);
    try_busiest_road();
    try_past_capped_grid(expect_speeds);
    try_many_lengths(task_limit("n"), expect_speeds);
}

CORRECTNESS_CHECK("an empty road has no speeds", 0) {
    expect_speeds(0);
}
