#include "reduce_shuffle.h"

#include "sums.h"

using namespace warpwise;

namespace {

constexpr int fewest_elements = 4;

void expect_busy_threads(const Profile& profile, int n) {
    if (profile.kernels.empty()) return;
    const uint64_t threads = most_threads(profile);
    const double each = n / static_cast<double>(threads);
    // Half an element less, since a grid is rounded up.
    expect_at_least(each, fewest_elements - 0.5,
                    text("The launch at ", main_launch(profile).place, " uses ", threads,
                         " threads, so the elements for each come to ", digits(each),
                         "; it needs at least ", fewest_elements, ". Launch a few waves of blocks ",
                         "at most, however long the array is, and let the threads loop."));
}

}  // namespace

CORRECTNESS_CHECK("every element is added once", 3) {
    sums::expect_exact_sums(sizes({1, 2, 31, 33, 255, 256, 257, 1027, 4097, 66'003}, {2'100'001}));
}

CORRECTNESS_CHECK("an array may be far longer than the grid", 1) {
    sums::try_large_card();
    emulate_device({.multiprocessors = 1});
    sums::expect_exact_sums({140'002});
    sums::expect_longest_arrays_covered();
}

CORRECTNESS_CHECK("negative numbers and fractions are added too", 1) {
    sums::expect_signed_sums();
}

CORRECTNESS_CHECK("what out held before makes no difference", 1) {
    sums::expect_fresh_start();
}

TECHNIQUE_CHECK("each thread adds up many elements by itself", 2) {
    constexpr int n = 1 << 18;
    emulate_device({.multiprocessors = 2});
    const Profile profile = sums::profile_sum(n);
    expect_several_blocks(profile, 2500);
    expect_coalesced(profile, sector_slack);
    sums::expect_few_shuffles(profile, fewest_elements);

    const int longest = longest_lengths().front();
    sums::try_length(longest, [&](const Profile& at_length) {
        expect_busy_threads(at_length, longest);
        expect_lessons_at_length(at_length);
    });
}

TECHNIQUE_CHECK("the warps combine their sums with shuffles", 2) {
    const Profile profile = sums::profile_busy_sum(40'001);
    expect_several_blocks(profile, 500);
    sums::expect_few_results(profile);
    expect_earlier_lessons(profile, {.sector_slack = sector_slack});

    const KernelProfile& launch = main_launch(profile);
    const double blocks = static_cast<double>(launch.blocks());
    const double barriers = static_cast<double>(launch.counts.barriers) / blocks;
    expect_at_most(
        barriers, 3,
        text("Each block of the launch at ", launch.place, " waits at ", digits(barriers),
             " barriers; the limit is 3. Shuffles need none, so one is enough: between ",
             "the warps storing their sums and the first warp loading them."));
    expect_at_least(launch.counts.shuffles, 1,
                    text("The launch at ", launch.place, " makes no shuffles. Five calls of ",
                         "__shfl_down_sync add up a warp's 32 values without touching memory."));
    sums::expect_small_fan_in(profile);

    // So short an array needs just one tree, which shows how many shuffles a tree takes.
    sums::expect_few_shuffles(sums::profile_sum(100), fewest_elements);
}
