#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <climits>

#include "fix_copy_size.h"

using namespace warpwise;

namespace {

/// No sample is silent, so zeros at the end of the result are elements that no copy reached.
void expect_no_silent_end(const std::vector<float>& levels) {
    size_t filled = levels.size();
    while (filled > 0 && levels[filled - 1] == 0) --filled;
    expect(filled == levels.size(),
           text("The result has values in only ", filled, " of its ", levels.size(),
                " elements, and the rest are 0. Those fill ", filled * sizeof(float),
                " bytes, and all of them would fill ", levels.size() * sizeof(float),
                ". Look at the size of each copy."));
}

Profile expect_excerpt(int length, int first, int count) {
    given(text("a recording of ", length, " samples, first = ", first, ", count = ", count));
    std::vector<short> recording;
    for (const int size : random_ints(length, 300, 32767)) {
        recording.push_back(static_cast<short>(random_bits() % 2 == 0 ? size : -size));
    }
    if (count > 2) {
        recording[first + 1] = SHRT_MIN;
        recording[first + 2] = SHRT_MAX;
    }
    std::vector<double> expected;
    expected.reserve(count);
    for (int i = 0; i < count; ++i) expected.push_back(recording[first + i] / 32768.0);

    std::vector<float> levels;
    Profile profile = profile_of([&] { levels = excerpt(recording, first, count); });
    expect_no_silent_end(levels);
    expect_all_close(levels, expected, {.absolute = 1e-6}, "levels");
    expect(on_gpu() || profile.total().global_store_bytes >= count * sizeof(float),
           "The levels are right, but a kernel did not write them all. Leave the dividing to the "
           "kernel.");
    return profile;
}

void try_longest_recording() {
    const int count = static_cast<int>(task_limit("samples"));
    dry_run([&] {
        given(text("a recording of ", count, " samples, first = 0, count = ", count));
        const std::vector<short> recording(count);
        const Profile profile = profile_of([&] { excerpt(recording, 0, count); });
        expect_grid_covers(profile, 0, static_cast<double>(count) * sizeof(float));
    });
}

}  // namespace

CORRECTNESS_CHECK("the opening of a recording is converted", 3) {
    for (const int count : {40, 1, 31, 33, 255, 257}) expect_excerpt(1000, 0, count);
    for (const int count : sizes({1, 256}, {(1 << 20) + 3})) expect_excerpt(count, 0, count);
    const Profile profile = expect_excerpt(40'001, 0, 40'001);
    expect_many_blocks(profile);
    expect_earlier_lessons(profile);
    try_longest_recording();
}

CORRECTNESS_CHECK("an excerpt may start anywhere", 3) {
    expect_excerpt(1000, random_int(1, 300), 40);
    expect_excerpt(1000, 999, 1);
    const int first = random_int(2000, 3000);
    expect_excerpt(5000, first, 5000 - first);
    expect_excerpt(70'040, 70'000, 40);
}
