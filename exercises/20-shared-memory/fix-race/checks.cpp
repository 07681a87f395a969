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

Profile expect_game_from(std::vector<int> values, int children, int rounds,
                         const std::string& remark = "") {
    const int tables = static_cast<int>(values.size()) / children;
    given(text("tables = ", tables, ", children = ", children, ", rounds = ", rounds,
               values.size() <= 8 ? text(", sweets = ", values) : "", remark));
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

/// A level table but for one pile, so that whole warps see no change until its sweets reach them.
void expect_lone_pile(int children, int rounds, int seat, int level, int pile) {
    std::vector<int> values(children, level);
    values[seat] = pile;
    expect_game_from(
        values, children, rounds,
        text(", ", pile, " sweets at seat ", seat, " and ", level,
             " at the others (a pile that is still in one round may change in the next)"));
}

void expect_nearly_level_tables() {
    for (const int seat : {30, 31, 62, 63, random_int(0, 29)}) expect_lone_pile(64, 3, seat, 0, 8);
    for (int seat = 30; seat < most_children; seat += 32) {
        const int level = random_int(1, 999);
        expect_lone_pile(most_children, 4, seat, level, level + random_int(50, 99));
    }
    // One spare sweet goes round and round a table of odd piles, however large they are.
    const int largest_pile = static_cast<int>(task_limit("sweets"));
    expect_lone_pile(251, random_int(260, 300), random_int(0, 250), largest_pile - 1, largest_pile);
    expect_game_from({2, 1, 1}, 3, 301);
}

/// A large pile takes far longer than this to spread round a full table, so every round counts.
void expect_longest_game() {
    std::vector<int> values = random_ints(most_children, 0, 9999);
    values[random_int(0, most_children - 1)] = static_cast<int>(task_limit("sweets"));
    expect_game_from(values, most_children, static_cast<int>(task_limit("rounds")),
                     " (the piles are still changing in the last round)");
}

/// One spare sweet goes round a table of 37, so its seat shows how many rounds were played.
void try_many_rounds() {
    std::vector<int> counts = many_lengths(130);
    counts.insert(counts.end(),
                  {255, 256, 257, 512, 1000, 1024, 1025, 2048, 4096, 5000, 8192, 10'000, 16'384});
    try_quickly(counts, [](int rounds) { expect_lone_pile(37, rounds, 5, 7, 8); });
}

void expect_reached(int tables, int children, int rounds) {
    dry_run(
        [&] {
            given(text("tables = ", tables, ", children = ", children, ", rounds = ", rounds));
            const DeviceArray<int> sweets("sweets", static_cast<size_t>(tables) * children);
            const Profile profile =
                profile_of([&] { pass_sweets(tables, children, rounds, sweets.data()); });
            expect_grid_covers(profile, static_cast<double>(sweets.size() * sizeof(int)), 0);
        },
        steps_for_two_tiles);
}

}  // namespace

CORRECTNESS_CHECK("a full table plays one round", 1) {
    expect_game(1, most_children, 1);
}

CORRECTNESS_CHECK("full tables play any number of rounds", 2) {
    for (const int rounds : {0, 2, 3, 8, 15}) expect_game(2, most_children, rounds);
    expect_game(1, most_children, 260);
    expect_longest_game();
}

CORRECTNESS_CHECK("tables of any size play", 2) {
    for (const int children : {4, 1, 2, 31, 32, 33, 64, 255}) {
        for (const int rounds : {0, 3, 4}) expect_game(3, children, rounds);
    }
    expect_small_piles();
    expect_nearly_level_tables();
    try_many_rounds();
    for (const int tables : sizes({37}, {2000})) expect_game(tables, 100, 4);
    const int tables = static_cast<int>(task_limit("tables"));
    expect_reached(tables, 3, 1);
    expect_reached(tables, static_cast<int>(task_limit("children")), 1);
    try_past_capped_blocks([](int more) { expect_game(more, 33, 1); });
    try_quickly(most_children, [](size_t i) { expect_game(9, static_cast<int>(i) + 1, 3); });
    try_quickly(many_lengths(65'537), [](int more) { expect_game(more, 5, 2); });
}

CORRECTNESS_CHECK("the children of a table are shared among threads", 1) {
    expect_parallel(expect_game(1, most_children, 4), 400);
    const Profile profile = expect_game(40, most_children, 2);
    expect_many_blocks(profile);
    expect_earlier_lessons(profile, {.bank_ways = 0});
}
