#include <warpwise/sizes.h>

#include "heat_tuned.h"
#include "oracle.h"
#include "reads.h"
#include "sharing.h"

using namespace warpwise;

namespace {

struct Problem : Plate {
    explicit Problem(Plate plate) : Plate(plate) {
        given(text(name(), ", factor = ", digits(factor)));
    }

    void solve() const { heat_step(rows, cols, factor, in.data(), out.data()); }

    void expect_solved() const {
        std::vector<double> expected(start.begin(), start.end());
        for (int row = 1; row < rows - 1; ++row) {
            for (int col = 1; col < cols - 1; ++col) {
                const float* here = &start[row * cols + col];
                const double around = double{here[-cols]} + here[cols] + here[-1] + here[1];
                expected[row * cols + col] = after_step(factor, *here, around);
            }
        }
        expect_all_close(out.download(), expected, heat_tolerance, "out", cols);
    }

    float factor = random_factor();
    std::vector<float> start = random_floats(count(), 0, hottest);
    DeviceArray<float> in{"in", start};
    DeviceArray<float> out{"out", count()};
};

void expect_steps(const std::vector<Plate>& plates) {
    for (const Plate plate : plates) {
        const Problem problem(plate);
        problem.solve();
        problem.expect_solved();
    }
}

/// Every change is small here, but most are larger than the tolerance.
void expect_nearly_level_plate() {
    Problem problem({9, 131});
    given(text(problem.name(), ", factor = ", digits(problem.factor),
               ", temperatures within 0.02 of each other (small changes count too)"));
    const float level = static_cast<float>(random_real(50, hottest - 1));
    problem.start = random_floats(problem.count(), level, level + 0.02f);
    problem.in.upload(problem.start);
    problem.solve();
    problem.expect_solved();
}

void expect_extreme_factors() {
    for (const float factor : {0.0f, 1e-4f, 0.25f}) {
        Problem problem({9, 132});
        problem.factor = factor;
        problem.start = thinned_out(problem.start, 1);
        problem.in.upload(problem.start);
        given(text(problem.name(), ", factor = ", factor, ", and many points at 0 degrees"));
        problem.solve();
        problem.expect_solved();
    }
}

/// What it took to get a step right.
Profile profile_of_step(Plate plate) {
    const Problem problem(plate);
    Profile profile = profile_of([&] { problem.solve(); });
    problem.expect_solved();
    expect_done_on_device(profile);
    return profile;
}

/// Makes a dry run of a step, and gives `judge` its profile.
void dry_run_step(Plate plate, const std::function<void(const Profile&)>& judge) {
    dry_run(
        [&] {
            given(plate.name());
            const DeviceArray<float> in("in", plate.count());
            const DeviceArray<float> out("out", plate.count());
            judge(profile_of(
                [&] { heat_step(plate.rows, plate.cols, 0.25f, in.data(), out.data()); }));
        },
        steps_for_two_tiles);
}

void expect_largest_plates() {
    const int rows = static_cast<int>(task_limit("rows"));
    const int cols = static_cast<int>(task_limit("cols"));
    for (const Plate plate :
         {Plate{rows, 3}, Plate{3, cols}, Plate{rows - 1, cols - 1}, Plate{rows, cols}}) {
        const double bytes = static_cast<double>(plate.count() * sizeof(float));
        dry_run_step(plate,
                     [&](const Profile& profile) { expect_grid_covers(profile, bytes, bytes); });
    }
}

}  // namespace

CORRECTNESS_CHECK("small plates are right, edges and all", 2) {
    expect_steps({{3, 4}, {4, 3}, {1, 1}, {2, 2}, {1, 33}, {33, 2}, {8, 8}, {17, 31}, {32, 32}});
    expect_steps({{33, 1}, {2, 33}});
    expect_nearly_level_plate();
    expect_extreme_factors();
}

CORRECTNESS_CHECK("plates that need many blocks are right", 3) {
    with_fixed_inputs([] {
        expect_steps(sizes<Plate>({{6, 129}, {16, 256}, {5, 1027}, {6, 1028}, {261, 5}, {67, 262}},
                                  {{35, 16383}, {16383, 35}, {515, 1028}}));
        expect_steps({{3, 1025}, {257, 3}});  // one past whole blocks of several points a thread
        for (const auto [rows, cols] : combinations<2>({{{32, 7}, {256, 132, 131}}}))
            expect_steps({{rows, cols}});
    });
    expect_largest_plates();
    try_past_capped_grid([](int n) { expect_steps({{n / 1028 + 1, 1028}}); });
    try_many_rectangles(task_limit("cols"), [](int rows, int cols) {
        expect_steps({{rows, cols}});
    });
}

CORRECTNESS_CHECK("the work is shared among threads on the GPU", 1) {
    constexpr Plate plate{64, 128};
    expect_shared_out(profile_of_step(plate), plate.count() / 2);
    dry_run_step({1024, 1024}, expect_many_blocks);
}

CORRECTNESS_CHECK("in is left as it was", 0) {
    const Problem problem({9, 20});
    problem.solve();
    expect_all_close(problem.in.download(), problem.start, {}, "in", problem.cols);
}

TECHNIQUE_CHECK("what is read from global memory serves several points", 3) {
    constexpr Plate plate{64, 1024};
    const Profile profile = profile_of_step(plate);
    const double reads = floats_read(profile) / plate.count();
    expect_at_most(
        reads, 4,
        text("Your code reads ", digits(reads),
             " floats from global memory for each point; the limit is 4. ", busiest_read(profile),
             "\nA thread with four points in a column could keep 4 + 2 values in a "
             "local array, and read only left and right again, which is 3.5."));
}

TECHNIQUE_CHECK("neighbouring threads read and write neighbouring points", 1) {
    const Profile profile = profile_of_step({32, 512});
    expect_coalesced(profile, 2.5);
    expect_earlier_lessons(profile);
}
