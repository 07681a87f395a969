#include <warpwise/cuda.h>
#include <warpwise/sizes.h>

#include "grid_stride.h"

using namespace warpwise;

namespace {

struct Grid {
    int blocks;
    int threads;
};

struct Problem {
    Problem(Grid grid, int n, int first, int last, int scale = 1)
        : grid(grid),
          first(first),
          last(last),
          amount(random_int(11 * scale, 99 * scale) * (last % 2 == 0 ? 1 : -1)),
          before(random_ints(n, -999 * scale, 999 * scale)) {
        given(text("the launch <<<", grid.blocks, ", ", grid.threads, ">>>, an array of ", n,
                   ", first = ", first, ", last = ", last, ", amount = ", amount));
    }

    void solve() const { launch(grid.blocks, grid.threads, heights.data(), first, last, amount); }

    std::string explain(bool inside, int rise) const {
        if (!inside) return "It is outside the stretch, and must be left alone.";
        if (rise == 0) return "No thread raised it.";
        if (rise % amount == 0 && rise / amount > 1) {
            return text("It was raised ", rise / amount, " times.");
        }
        return text("It changed by ", rise, " rather than by ", amount, ".");
    }

    std::string first_mistake() const {
        const std::vector<int> after = heights.download();
        for (int i = 0; i < static_cast<int>(after.size()); ++i) {
            const bool inside = first <= i && i < last;
            const int expected = before[i] + (inside ? amount : 0);
            if (after[i] == expected) continue;
            return text("heights[", i, "] is ", after[i], ", and should be ", expected, ". ",
                        explain(inside, after[i] - before[i]));
        }
        return "";
    }

    void expect_raised() const {
        const std::string mistake = first_mistake();
        expect(mistake.empty(), mistake);
    }

    Grid grid;
    int first;
    int last;
    int amount;
    std::vector<int> before;
    DeviceArray<int> heights{"heights", before};
};

void expect_stretch(Grid grid, int n, int first, int last, int scale = 1) {
    const Problem problem(grid, n, first, last, scale);
    problem.solve();
    problem.expect_raised();
}

void expect_whole(Grid grid, int n) {
    expect_stretch(grid, n, 0, n);
}

/// A share that is worked out by division goes wrong only for some counts of threads and elements.
void try_many_launches() {
    std::vector<std::pair<Grid, int>> cases;
    for (int threads = 1; threads <= 130; ++threads) {
        for (const int n : {1, 2, threads, threads + 1, 3 * threads, 1000})
            cases.emplace_back(Grid{1, threads}, n);
    }
    for (const Grid grid : {Grid{3, 32}, Grid{7, 32}, Grid{5, 7}, Grid{49, 1}}) {
        for (int n = 1; n <= 300; ++n) cases.emplace_back(grid, n);
    }
    cases.emplace_back(Grid{70'000, 2}, 200'003);
    cases.emplace_back(Grid{1100, 1000}, 1'200'001);
    cases.emplace_back(Grid{7, 96}, static_cast<int>(task_limit("length") / 2 + 3));
    try_quickly(cases, [](const auto& launch) { expect_whole(launch.first, launch.second); });
}

void try_longest_array(Grid grid, int first) {
    const int n = static_cast<int>(task_limit("length"));
    dry_run([&] {
        given(text("the launch <<<", grid.blocks, ", ", grid.threads, ">>>, an array of ", n,
                   ", first = ", first, ", last = ", n));
        const DeviceArray<int> heights("heights", n);
        launch(grid.blocks, grid.threads, heights.data(), first, n, 1);
    });
}

void expect_even_shares(int first, int count, Grid grid = {16, 32}) {
    const int threads = grid.blocks * grid.threads;
    const int even_share = (count + threads - 1) / threads;
    const int most_accesses = 8 * even_share;  // an even share takes 2 for each element
    const Problem problem(grid, first + count, first, first + count);
    const Profile profile = profile_of([&] { problem.solve(); });
    problem.expect_raised();
    if (on_gpu()) return;

    const KernelProfile& kernel = profile.kernels.at(0);
    const std::string message =
        text("One thread makes ", kernel.most_thread_accesses,
             " accesses to memory, and the work goes to ", kernel.busy_threads, " of the ", threads,
             " threads. Shared evenly, it would be at most ", even_share, " elements each, or ",
             2 * even_share, " accesses.");
    expect(kernel.busy_threads >= static_cast<uint64_t>(threads * 3 / 4), message);
    expect_at_most(static_cast<double>(kernel.most_thread_accesses), most_accesses, message);
}

}  // namespace

CORRECTNESS_CHECK("a grid with threads to spare raises a whole array", 1) {
    expect_whole({2, 4}, 8);
    expect_whole({3, 4}, 10);
    for (const int n : {1, 31, 33, 255, 257}) expect_whole({5, 256}, n);
}

CORRECTNESS_CHECK("a small grid raises a whole array", 3) {
    expect_whole({2, 3}, 14);
    expect_whole({1, 1}, 1000);
    expect_whole({7, 1}, 100);
    for (const int n : {97, 191, 192, 193}) expect_whole({3, 32}, n);
    expect_whole({random_int(2, 9), random_int(33, 99)}, random_int(2000, 3000));
    expect_whole({2, 1024}, 9001);
    expect_whole({64, 1024}, 70'001);  // the threads times the elements overflow 32 bits
    // Heights and amounts that neither 16 bits nor a float can hold.
    for (const int n : {200, 201}) expect_stretch({3, 32}, n, 0, n, 1'000'000);
    if (on_gpu()) expect_whole({120, 256}, (1 << 20) + 3);
    try_longest_array({1000, 256}, 0);
    try_many_launches();
}

CORRECTNESS_CHECK("only the stretch from first to last is raised", 2) {
    for (const Grid grid : {Grid{1, 2}, Grid{2, 3}, Grid{3, 33}, Grid{4, 256}}) {
        expect_stretch(grid, 8, 2, 7);
        expect_stretch(grid, 8, 7, 8);
        expect_stretch(grid, 8, 3, 3);
        expect_stretch(grid, 4000, random_int(1100, 1500), random_int(3000, 3900));
    }
    // Either end may lie anywhere in a group of four, however few threads there are.
    const auto ends =
        combinations<3>({{{1, 2, 3, 5}, {0, 1, 2, 3}, {3, 4, 5, 6, 5000, 5001, 5002, 5003}}});
    try_quickly(ends, [](const std::array<int, 3>& chosen) {
        const auto [threads, first, last] = chosen;
        expect_stretch({1, threads}, last + 4, first, last);
    });
    const Grid largest{static_cast<int>(task_limit("threads") / 1000), 1000};
    try_longest_array(largest, static_cast<int>(task_limit("length") / 2));
}

CORRECTNESS_CHECK("all the threads share the work", 1) {
    expect_even_shares(0, 20'011);
    // Far from the start of the array, and with the most left over after equal shares.
    expect_even_shares(20'000, 8191);
    expect_even_shares(0, 40'999, {1000, 2});
    expect_even_shares(0, 40'999, {2, 1000});
}
