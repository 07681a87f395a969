#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include "fix_race.h"

using namespace warpwise;

namespace {

std::vector<int> after_a_round(const std::vector<int>& sweets, size_t children) {
    std::vector<int> after = sweets;
    for (size_t from = 0; from < sweets.size(); ++from) {
        const size_t to = from - from % children + (from + 1) % children;
        after[from] -= sweets[from] / 2;
        after[to] += sweets[from] / 2;
    }
    return after;
}

Profile expect_game_from(std::vector<int> values, int children, int rounds) {
    const int tables = static_cast<int>(values.size()) / children;
    given(text("tables = ", tables, ", children = ", children, ", rounds = ", rounds,
               values.size() <= 8 ? text(", sweets = ", values) : ""));
    DeviceArray<int> sweets("sweets", values);
    Profile profile = profile_of([&] { pass_sweets(tables, children, rounds, sweets.data()); });
    for (int round = 0; round < rounds; ++round) values = after_a_round(values, children);
    expect_all_close(sweets.download(), values, {}, "sweets", children);
    if (children > 1 && rounds > 0) expect_done_on_device(profile);
    return profile;
}

Profile expect_game(int tables, int children, int rounds) {
    const int largest_pile = static_cast<int>(task_limit("sweets"));
    std::vector<int> values = random_ints(static_cast<size_t>(tables) * children, 0, 9999);
    values.front() = 0;
    values.back() = largest_pile - 1;
    return expect_game_from(values, children, rounds);
}

/// Here a child may have nothing to pass, or pass the same again while the piles still change.
void expect_small_piles() {
    expect_game_from({0, 3}, 2, 2);
    expect_game_from({2, 0, 0, 0}, 4, 3);
    expect_game_from({0, 0, 0, 1, 1, 1, 2, 1}, 4, 7);
}

/// A game of more rounds than 16 bits can count is too long to finish, so a dry run cuts it short.
/// An answer that does get to the end must be right.
void expect_long_game_not_shortened() {
    constexpr int rounds = (1 << 16) + 1;
    const std::vector<int> start{2, 1, 1};  // the spare sweet goes round the table for ever
    std::vector<int> expected{1, 1, 1};
    ++expected[rounds % 3];
    dry_run([&] {
        given(text("tables = 1, children = 3, rounds = ", rounds, ", sweets = ", start));
        const DeviceArray<int> sweets("sweets", start);
        const Profile profile = profile_of([&] { pass_sweets(1, 3, rounds, sweets.data()); });
        for (const KernelProfile& launch : profile.kernels) {
            if (launch.is_cut_short || launch.blocks() > 1) return;  // not all of it was run
        }
        expect_all_close(sweets.download(), expected, {}, "sweets");
    });
}

void expect_reached(int tables, int children, int rounds) {
    dry_run([&] {
        given(text("tables = ", tables, ", children = ", children, ", rounds = ", rounds));
        const DeviceArray<int> sweets("sweets", static_cast<size_t>(tables) * children);
        const Profile profile =
            profile_of([&] { pass_sweets(tables, children, rounds, sweets.data()); });
        expect_grid_covers(profile, static_cast<double>(sweets.size() * sizeof(int)), 0);
    });
}

}  // namespace

CORRECTNESS_CHECK("a full table plays one round", 1) {
    expect_game(1, most_children, 1);
}

CORRECTNESS_CHECK("full tables play any number of rounds", 2) {
    for (const int rounds : {0, 2, 3, 8, 15}) expect_game(2, most_children, rounds);
    expect_game(1, most_children, 260);
    expect_reached(1, most_children, static_cast<int>(task_limit("rounds")));
}

CORRECTNESS_CHECK("tables of any size play", 2) {
    for (const int children : {4, 1, 2, 31, 32, 33, 64, 255}) {
        for (const int rounds : {0, 3, 4}) expect_game(3, children, rounds);
    }
    expect_small_piles();
    expect_long_game_not_shortened();
    for (const int tables : sizes({37}, {2000})) expect_game(tables, 100, 4);
    const int tables = static_cast<int>(task_limit("tables"));
    expect_reached(tables, 3, 1);
    expect_reached(tables, static_cast<int>(task_limit("children")), 1);
    try_past_capped_blocks([](int more) { expect_game(more, 33, 1); });
}

CORRECTNESS_CHECK("the children of a table are shared among threads", 1) {
    expect_parallel(expect_game(1, most_children, 4), 400);
    const Profile profile = expect_game(40, most_children, 2);
    expect_many_blocks(profile);
    expect_earlier_lessons(profile, {.bank_ways = 0});
}
