#include <cmath>
#include <numbers>

#include "heat_plate.h"
#include "oracle.h"

using namespace warpwise;

namespace {

struct Problem {
    Problem(Rectangle shape, int steps, float factor = random_factor())
        : shape(shape), steps(steps), factor(factor) {
        given(text(shape.name(), ", steps = ", steps, ", factor = ", digits(factor)));
    }

    void solve() const {
        diffuse(shape.rows, shape.cols, steps, factor, plate.data(), spare.data());
    }

    std::vector<double> after(int count) const {
        return diffuse_on_cpu(shape.rows, shape.cols, count, factor, start);
    }

    static bool agree(const std::vector<float>& actual, const std::vector<double>& expected) {
        for (size_t i = 0; i < actual.size(); ++i) {
            if (!heat_tolerance.admits(actual[i], expected[i])) return false;
        }
        return true;
    }

    void expect_edges_kept(const std::vector<float>& actual) const {
        for (int row = 0; row < shape.rows; ++row) {
            for (int col = 0; col < shape.cols; ++col) {
                const bool edge =
                    row == 0 || row == shape.rows - 1 || col == 0 || col == shape.cols - 1;
                const int i = row * shape.cols + col;
                if (!edge || heat_tolerance.admits(actual[i], start[i])) continue;
                fail(text(
                    "plate[", row, "][", col, "] is on the edge, so it should have stayed at ",
                    start[i], ", but it is ", actual[i],
                    ".\nBoth arrays need the edges' temperatures, and no step may change them."));
            }
        }
    }

    /// Names the mistake, if the plate is right for some other number of steps.
    void explain_miscount(const std::vector<float>& actual) const {
        expect(!agree(actual, after(0)),
               "plate has not changed. Either no step was taken for this shape, or the result was "
               "left in spare.");
        expect(
            steps == 0 || !agree(actual, after(steps - 1)),
            text("plate holds the temperatures after ", steps - 1, " of the ", steps,
                 " steps. Either the loop stops early, or the last step's result was left in the "
                 "other array."));
        expect(!agree(actual, after(steps + 1)), "plate has been through one step too many.");
    }

    void expect_solved() const {
        const std::vector<float> actual = plate.download();
        const std::vector<double> expected = after(steps);
        expect_edges_kept(actual);
        if (!agree(actual, expected)) explain_miscount(actual);
        expect_all_close(actual, expected, heat_tolerance, "plate", shape.cols);
    }

    Rectangle shape;
    int steps;
    float factor;
    std::vector<float> start = random_floats(shape.count(), 0, hottest);
    DeviceArray<float> plate{"plate", start};
    DeviceArray<float> spare{"spare", shape.count()};
};

void expect_diffusion(Rectangle shape, int steps, float factor = random_factor()) {
    const Problem problem(shape, steps, factor);
    problem.solve();
    problem.expect_solved();
}

/// For a dry run: one step.
Profile profile_dry(Rectangle shape) {
    constexpr int steps = 1;
    constexpr float factor = 0.25f;
    given(text(shape.name(), ", steps = ", steps));
    const DeviceArray<float> plate("plate", shape.count());
    const DeviceArray<float> spare("spare", shape.count());
    return profile_of(
        [&] { diffuse(shape.rows, shape.cols, steps, factor, plate.data(), spare.data()); });
}

/// `wanted`, or fewer if the answer gives even this plate so large a grid that the emulator would
/// run out of time.
int affordable_steps(Rectangle shape, int wanted) {
    constexpr uint64_t most_threads = 1'100'000;
    constexpr int trial_steps = 2;
    const Problem problem(shape, trial_steps);
    uint64_t threads = 1;
    for (const KernelProfile& kernel : profile_of([&] { problem.solve(); }).kernels) {
        threads += kernel.blocks() * kernel.threads_per_block();
    }
    return std::min(wanted, static_cast<int>(most_threads * trial_steps / threads));
}

void expect_long_run(Rectangle shape, int steps, float factor) {
    expect_diffusion(shape, affordable_steps(shape, steps), factor);
}

/// For a plate that changes very little in a step, but by more than the tolerance in the end. Keep
/// its inner points cold, where a float's roundings are far smaller still.
void expect_slow_change(Rectangle shape, int steps, float factor, const std::vector<float>& start) {
    Problem problem(shape, affordable_steps(shape, steps), factor);
    problem.start = start;
    problem.plate.upload(start);
    problem.solve();
    const std::vector<float> actual = problem.plate.download();
    const std::vector<double> expected = problem.after(problem.steps);
    problem.expect_edges_kept(actual);
    for (size_t i = 0; i < actual.size(); ++i) {
        if (heat_tolerance.admits(actual[i], expected[i])) continue;
        fail(text("plate[", i / shape.cols, "][", i % shape.cols, "] should have crept from ",
                  start[i], " to ", static_cast<float>(expected[i]), ", but it is ", actual[i],
                  ".\nTiny changes add up, so apply each one in full, at every step."));
    }
}

void expect_slow_centre(float edges, float centre, float factor) {
    std::vector<float> start(9, edges);
    start[4] = centre;
    expect_slow_change({3, 3}, limit_of("steps"), factor, start);
}

/// A hump so low and smooth that every point is very near to its neighbours' mean.
void expect_low_hump() {
    constexpr Rectangle shape{16, 21};
    const double height = random_real(0.004, 0.005);
    std::vector<float> start;
    for (int row = 0; row < shape.rows; ++row) {
        for (int col = 0; col < shape.cols; ++col) {
            const double down = std::sin(std::numbers::pi * row / (shape.rows - 1));
            const double across = std::sin(std::numbers::pi * col / (shape.cols - 1));
            start.push_back(static_cast<float>(1 + height * down * across));
        }
    }
    expect_slow_change(shape, 150, 0.25f, start);
}

void expect_slow_plates() {
    const auto between = [](double low, double high) {
        return static_cast<float>(random_real(low, high));
    };
    for (const float gap : {between(0.010, 0.012), -between(0.010, 0.012)}) {
        const float edges = between(0.5, 1.5);
        expect_slow_centre(edges, edges + gap, between(1e-4, 1.2e-4));  // about 5e-6 a step
    }
    expect_slow_centre(between(50, hottest), 0, between(5e-8, 9e-8));
    expect_low_hump();
}

void expect_no_trips(const Profile& profile) {
    for (const OperationProfile& copy : profile.operations) {
        expect(
            copy.kind != "copy-to-host",
            text("The copy at ", copy.place, " brings ", copy.bytes,
                 " bytes to the host. Each step needs only what the last one left on the device."));
    }
}

}  // namespace

CORRECTNESS_CHECK("an even number of steps is right", 2) {
    for (const int size : {4, 3, 17, 32}) expect_diffusion({size, size}, 2);
    expect_diffusion({31, 31}, 6);
    expect_diffusion({5, 5}, 0);
}

CORRECTNESS_CHECK("an odd number of steps is right", 2) {
    for (const int steps : {3, 1, 7}) {
        for (const int size : {4, 33}) expect_diffusion({size, size}, steps);
    }
}

CORRECTNESS_CHECK("wide, tall and tiny plates are right", 2) {
    for (const Rectangle shape : sizes<Rectangle>({{3, 4}, {4, 3}, {15, 35}, {35, 15}, {131, 259}},
                                                  {{131, 4999}, {4999, 131}})) {
        expect_diffusion(shape, 2);
    }
    for (const auto [rows, cols] : combinations<2>({{{32, 34}, {64, 66}}}))
        expect_diffusion({rows, cols}, 2);
    expect_diffusion({3, limit_of("cols")}, 2);
    expect_diffusion({limit_of("rows"), 3}, 2);
    expect_diffusion({9, 40}, 3);
    expect_diffusion({40, 9}, 3);
    for (const Rectangle all_edge : {Rectangle{1, 1}, {2, 2}, {1, 33}, {33, 1}, {2, 33}, {33, 2}}) {
        expect_diffusion(all_edge, 2);
    }
    for (const Rectangle shape : {Rectangle{2, 5}, {5, 2}, {3, 257}, {257, 3}})
        expect_diffusion(shape, 1);
    const auto cover = [](Rectangle shape) {
        // The inner points need a kernel: a copy from one array to the other spreads no heat.
        Profile profile = profile_dry(shape);
        profile.operations.clear();
        const double inner = std::max(shape.rows - 2.0, 0.0) * std::max(shape.cols - 2.0, 0.0);
        expect_grid_covers(profile, sizeof(float) * inner, sizeof(float) * inner);
    };
    try_large_rectangles(largest_rectangle(), cover,
                         [](Rectangle shape) { expect_diffusion(shape, 1); });
    try_many_rectangles(limit_of("cols"), [](int rows, int cols) {
        expect_diffusion({rows, cols}, 1);
    });
}

CORRECTNESS_CHECK("a long run stays close to the CPU's", 2) {
    expect_long_run({14, 19}, 100, 0.25f);
    // With so small a factor, the plate is still changing at the last step.
    expect_long_run({5, 6}, limit_of("steps"), 1.0f / 1024);
    expect_slow_plates();
    if (on_gpu()) expect_diffusion({150, 211}, 500);
}

CORRECTNESS_CHECK("the work is shared among threads on the GPU", 1) {
    const Problem problem({48, 48}, 2);
    const Profile profile = profile_of([&] { problem.solve(); });
    expect_shared_out(profile, 6 * problem.shape.count() * problem.steps);
    expect_no_trips(profile);
    problem.expect_solved();
    dry_run([] { expect_many_blocks(profile_dry(large_rectangle)); });
    for (const Rectangle thin : thin_rectangles) {
        if (std::min(thin.rows, thin.cols) > 2)
            dry_run([&] { expect_warp_in_block(profile_dry(thin)); });
    }
}
