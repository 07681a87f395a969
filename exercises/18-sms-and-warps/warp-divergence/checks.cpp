#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <utility>

#include "stir.cuh"
#include "warp_divergence.h"

using namespace warpwise;

namespace {

using Shape = std::pair<int, int>;

std::vector<unsigned> random_squares(int count) {
    std::vector<unsigned> values(count);
    for (unsigned& value : values) value = static_cast<unsigned>(random_bits());
    if (count > 2) values[0] = 0;
    return values;
}

struct Problem {
    Problem(int rows, int cols) : rows(rows), cols(cols) {
        given(text("rows = ", rows, ", cols = ", cols));
    }

    void solve() const { scramble(rows, cols, board.data()); }

    int rows;
    int cols;
    std::vector<unsigned> before = random_squares(rows * cols);
    DeviceArray<unsigned> board{"board", before};
};

unsigned stir(bool light, unsigned value) {
    return light ? stir_light(value) : stir_dark(value);
}

std::string what_happened(bool light, unsigned before, unsigned after) {
    if (after == before) return "was left as it was";
    if (after == stir(!light, before)) return light ? "got stir_dark" : "got stir_light";
    for (const bool first : {true, false}) {
        for (const bool second : {true, false}) {
            if (after == stir(second, stir(first, before))) return "was stirred twice";
        }
    }
    return text("went from ", before, " to ", after, ", not ", stir(light, before));
}

void expect_scrambled(const std::vector<Shape>& shapes) {
    for (const auto& [rows, cols] : shapes) {
        const Problem problem(rows, cols);
        problem.solve();
        const std::vector<unsigned> after = problem.board.download();
        for (int i = 0; i < rows * cols; ++i) {
            const bool light = (i / cols + i % cols) % 2 == 0;
            if (after[i] == stir(light, problem.before[i])) continue;
            fail(text("The square at row ", i / cols, ", column ", i % cols, " is ",
                      light ? "light" : "dark", ", and ",
                      what_happened(light, problem.before[i], after[i]), ". It should get ",
                      light ? "stir_light" : "stir_dark", ", once."));
        }
        expect(true, "");
    }
}

int limit_of(const std::string& name) {
    return static_cast<int>(task_limit(name));
}

/// For a dry run.
Profile profile_of_blank_board(int rows, int cols) {
    given(text("rows = ", rows, ", cols = ", cols));
    const DeviceArray<unsigned> board("board", static_cast<size_t>(rows) * cols);
    return profile_of([&] { scramble(rows, cols, board.data()); });
}

void expect_covered(int rows, int cols) {
    constexpr uint64_t block_steps = 400'000;  // enough for 1,024 threads of four squares each
    const double bytes = sizeof(unsigned) * static_cast<double>(rows) * cols;
    dry_run([&] { expect_grid_covers(profile_of_blank_board(rows, cols), bytes, bytes); },
            block_steps);
}

// Wide enough that the ends of the rows, where a sound answer may diverge, count for little.
constexpr int profiled_rows = 32;
constexpr int profiled_cols = 512;

Profile profile_for(int cols) {
    const Problem problem(profiled_rows, cols);
    Profile profile = profile_of([&] { problem.solve(); });
    expect_done_on_device(profile);
    expect_no_mapped_memory(profile);
    return profile;
}

void expect_one_stir_each(int cols) {
    const Profile profile = profile_for(cols);
    expect_parallel(profile, 300);
    // A round of either loop is two steps: its test and its body.
    const double stirs =
        static_cast<double>(profile.total().lane_steps) / (profiled_rows * cols * 2 * stir_rounds);
    expect_at_most(stirs, 1.6,
                   text("Your threads do about ", digits(stirs, 2),
                        " stirs' worth of work for each square, where one would do. Calling both "
                        "functions and keeping one result makes every lane active, but takes just "
                        "as long as diverging."));
}

void expect_lanes_together(int cols) {
    constexpr double fewest_lanes = 22;
    const Profile profile = profile_for(cols);
    const auto idle = [](const Counts& counts) {
        return 32 * counts.warp_steps - counts.lane_steps;
    };
    const KernelProfile* worst = &profile.kernels.front();
    for (const KernelProfile& kernel : profile.kernels) {
        if (idle(kernel.counts) > idle(worst->counts)) worst = &kernel;
    }
    const double lanes = profile.total().active_lanes();
    const uint64_t threads = worst->threads_per_block();
    expect_at_least(
        lanes, fewest_lanes,
        text("On average ", digits(lanes), " of a warp's 32 lanes are active; at least ",
             fewest_lanes, " must be. In the launch at ", worst->place,
             threads < 32
                 ? text(", a block has too few threads to fill one warp.")
                 : text(", lanes wait while others in their warp stir. If all 32 made the same "
                        "call at the same time, nearly 32 would be active.")));
}

}  // namespace

CORRECTNESS_CHECK("boards of even width are scrambled", 0) {
    expect_scrambled(sizes<Shape>(
        {{1, 2}, {2, 2}, {3, 4}, {33, 6}, {5, 66}, {3, 514}, {32, 64}, {2, limit_of("cols")}},
        {{300, 1000}}));
    expect_covered(limit_of("rows"), limit_of("cols"));
}

CORRECTNESS_CHECK("boards of odd width are scrambled", 0) {
    expect_scrambled(sizes<Shape>(
        {{1, 1}, {2, 1}, {2, 3}, {3, 3}, {limit_of("rows"), 1}, {7, 31}, {4, 33}, {35, 257}},
        {{701, 513}}));
    // One past whole blocks, even if a thread takes two squares or four.
    expect_scrambled({{257, 1}, {1, 4097}});
    expect_covered(limit_of("rows"), limit_of("cols") - 1);
    try_many_rectangles(limit_of("cols"), [](int rows, int cols) {
        expect_scrambled({{rows, cols}});
    });
}

TECHNIQUE_CHECK("many threads share the work, and no stir is thrown away", 0) {
    expect_one_stir_each(profiled_cols);
    expect_one_stir_each(profiled_cols - 1);
    dry_run([] { expect_many_blocks(profile_of_blank_board(limit_of("rows"), limit_of("cols"))); });
}

TECHNIQUE_CHECK("a warp's lanes stay together on a board of even width", 3) {
    expect_lanes_together(profiled_cols);
}

TECHNIQUE_CHECK("a warp's lanes stay together on a board of odd width", 2) {
    expect_lanes_together(profiled_cols - 1);
}
