#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <algorithm>

#include "fix_missing_sync.h"

using namespace warpwise;

namespace {

void expect_done_by_kernels(const Profile& profile, int count, int pixels) {
    if (on_gpu() || count == 1) return;
    const uint64_t read = profile.total().global_load_bytes / sizeof(float);
    const uint64_t all = static_cast<uint64_t>(count) * pixels;
    expect(read >= all, text("The average is right, but kernels read only ", read, " of the ", all,
                             " pixels. Leave the arithmetic to the kernels."));
    const KernelProfile& first = profile.kernels.front();
    expect(
        std::ranges::any_of(profile.kernels,
                            [&](const KernelProfile& kernel) { return kernel.name != first.name; }),
        text("The average is right, but only ", first.name, " is launched, at ", first.place,
             ". Keep both kernels: one adds, and the other divides."));
}

Profile expect_average(int count, int pixels) {
    given(text("photos.size() = ", count, ", n = ", pixels));
    std::vector<std::vector<float>> photos;
    std::vector<double> expected(pixels);
    for (int k = 0; k < count; ++k) {
        photos.push_back(random_floats(pixels, 1, 100));
        for (int i = 0; i < pixels; ++i) expected[i] += double{photos[k][i]} / count;
    }
    std::vector<float> average;
    Profile profile = profile_of([&] { average = average_photos(photos); });
    expect_all_close(average, expected, {.relative = 1e-5}, "average");
    expect_done_by_kernels(profile, count, pixels);
    return profile;
}

void try_largest_photo() {
    const int pixels = static_cast<int>(task_limit("pixels"));
    dry_run([&] {
        given(text("photos.size() = 1, n = ", pixels));
        std::vector<std::vector<float>> photos;
        photos.emplace_back(pixels);
        average_photos(photos);
    });
}

/// The host's loops end a dry run of the largest photograph before it comes to a launch. At this size they are let run.
void expect_kernels_cover_photo() {
    constexpr int pixels = (1 << 20) + 1;
    constexpr uint64_t block_steps = 60'000;
    constexpr uint64_t host_steps_per_pixel = 30;
    const auto average = [&] {
        given(text("photos.size() = 1, n = ", pixels));
        std::vector<std::vector<float>> photos;
        photos.emplace_back(pixels);
        const Profile profile = profile_of([&] { average_photos(photos); });
        for (const KernelProfile& kernel : profile.kernels) {
            Profile alike{.kernels = profile.kernels};
            std::erase_if(alike.kernels,
                          [&](const KernelProfile& other) { return other.name != kernel.name; });
            if (kernel.most_block_reach > 0 && kernel.blocks() > 1)
                expect_grid_covers(alike, 0, pixels * sizeof(float));
        }
    };
    dry_run(average, block_steps, host_steps_per_pixel * pixels);
}

}  // namespace

CORRECTNESS_CHECK("a single photograph is its own average", 2) {
    for (const int pixels : {1, 33, 257}) expect_average(1, pixels);
    try_largest_photo();
    expect_kernels_cover_photo();
}

CORRECTNESS_CHECK("several photographs are averaged", 3) {
    for (const int pixels : {1, 31, 255, 1025}) expect_average(random_int(3, 7), pixels);
    expect_average(static_cast<int>(task_limit("photos")), 2);
    for (const int pixels : sizes({20'001}, {(1 << 20) + 3})) {
        const Profile profile = expect_average(2, pixels);
        expect_many_blocks(profile);
        expect_earlier_lessons(profile);
    }
}
