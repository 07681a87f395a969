#include "reduce_tree.h"

#include <bit>

#include "sums.h"

using namespace warpwise;

namespace {

constexpr int long_array = 40'001;

/// Fails if the values meet one at a time, with a barrier after each.
void expect_few_rounds(const Profile& profile) {
    const KernelProfile& launch = main_launch(profile);
    const uint64_t depth = std::bit_width(launch.threads_per_block() - 1);
    // A round may wait twice. There may be a tree for each element of a thread, and one to finish.
    const uint64_t limit = (2 * depth + 4) * (sums::own_elements(launch) + 1);
    expect_at_most(launch.most_thread_rounds, limit,
                   text("In the launch at ", launch.place, ", a thread goes through ",
                        launch.most_thread_rounds, " barriers or shuffles; the limit is ", limit,
                        ". If every round halved the number of values, ",
                        launch.threads_per_block(), " would take ", depth, " rounds."));
}

}  // namespace

CORRECTNESS_CHECK("every element is added once", 3) {
    sums::expect_exact_sums(sizes({1, 2, 31, 33, 255, 256, 257, 1027, 4097, 66'003}, {2'100'001}));
    sums::expect_longest_arrays_covered();
}

CORRECTNESS_CHECK("negative numbers and fractions are added too", 1) {
    sums::try_large_card();
    sums::expect_signed_sums();
}

CORRECTNESS_CHECK("what out held before makes no difference", 1) {
    sums::expect_fresh_start();
}

TECHNIQUE_CHECK("the blocks add up their own parts, in pairs", 3) {
    const Profile profile = sums::profile_busy_sum(long_array);
    sums::expect_few_results(profile);
    sums::expect_small_fan_in(profile);
    expect_few_rounds(profile);
    sums::expect_few_shuffles(profile, 1);
    expect_several_blocks(profile, 2500);
    expect_earlier_lessons(profile, {.sector_slack = sector_slack});
    sums::try_length(longest_lengths().front(), expect_lessons_at_length);
}
