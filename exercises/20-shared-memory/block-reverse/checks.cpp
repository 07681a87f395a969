#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <algorithm>
#include <climits>

#include "block_reverse.h"

using namespace warpwise;

namespace {

Profile expect_reversed(int n, int group) {
    given(text("n = ", n, ", group = ", group));
    std::vector<int> values = random_ints(n, -99'999'999, 99'999'999);
    values.front() = INT_MIN;
    values.back() = INT_MAX;
    DeviceArray<int> data("data", values);
    Profile profile = profile_of([&] { reverse_groups(n, group, data.data()); });
    for (int start = 0; start < n; start += group) {
        std::reverse(values.begin() + start, values.begin() + std::min(start + group, n));
    }
    expect_all_close(data.download(), values, {}, "data");
    if (n > 1 && group > 1) expect_done_on_device(profile);
    return profile;
}

void expect_reached(int n, int group) {
    dry_run(
        [&] {
            given(text("n = ", n, ", group = ", group));
            const DeviceArray<int> data("data", n);
            const Profile profile = profile_of([&] { reverse_groups(n, group, data.data()); });
            // The middle element of an odd group stays where it is.
            const int moved = n / group * (group / 2 * 2) + n % group / 2 * 2;
            const double bytes = static_cast<double>(moved) * sizeof(int);
            expect_grid_covers(profile, bytes, bytes);
        },
        steps_for_two_tiles);
}

}  // namespace

CORRECTNESS_CHECK("one group is reversed", 1) {
    for (const int group : {4, 1, 2, 31, 33, 257, 1024}) expect_reversed(group, group);
}

CORRECTNESS_CHECK("each of many groups is reversed", 1) {
    for (const int group : {4, 1, 33, 256}) expect_reversed(group * 41, group);
    const int n = static_cast<int>(task_limit("n"));
    for (const int group : {1, 2, 1000}) expect_reached(n, group);
    expect_reached(just_past_whole_blocks(n) + 1, 2);
}

CORRECTNESS_CHECK("a short last group is reversed within itself", 2) {
    expect_reversed(11, 4);
    expect_reversed(1, 64);
    expect_reversed(40, 64);
    for (const int n : sizes({255, 257, 9001}, {1'000'003})) expect_reversed(n, 128);
    const int largest = static_cast<int>(task_limit("group"));
    for (const int group : {33, largest}) {
        for (const int left_over : {1, 2, group - 1}) expect_reversed(2 * group + left_over, group);
    }
    expect_reached(static_cast<int>(task_limit("n")) - 1, largest);
    expect_reached(static_cast<int>(task_limit("n")), 100);
    try_past_capped_blocks([](int groups) { expect_reversed(groups * 100 - 1, 100); });
    try_quickly(many_lengths(largest),
                [](int group) { expect_reversed(3 * group + group / 2, group); });
    try_many_lengths(task_limit("n"), [](int n) { expect_reversed(n, 100); });
}

CORRECTNESS_CHECK("many threads share the work of a group", 1) {
    const Profile profile = expect_reversed(24'000, 1000);
    expect_parallel(profile, 800);
    expect_many_blocks(profile);
    expect_earlier_lessons(profile, {.bank_ways = 0});
}
