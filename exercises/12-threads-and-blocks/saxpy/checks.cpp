#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include "oracle.h"
#include "saxpy.h"

using namespace warpwise;

namespace {

constexpr int too_fine_for_a_float = (1 << 26) + 1;

/// Of both signs, and far enough from 0 that leaving one out shows.
std::vector<float> random_x(int n) {
    std::vector<float> x = random_floats(n, 1, 10);
    for (int i = 1; i < n; i += 2) x[i] = -x[i];
    return x;
}

struct Problem {
    explicit Problem(int n) : n(n) { given(text("n = ", n)); }

    void solve() const { saxpy(n, a, device_x.data(), device_y.data()); }

    int n;
    float a = n % 2 == 0 ? random_factor() : -random_factor();
    std::vector<float> x = random_x(n);
    std::vector<float> y = random_floats(n, -10, 10);
    DeviceArray<float> device_x{"x", x};
    DeviceArray<float> device_y{"y", y};
};

void expect_saxpy(const std::vector<int>& counts) {
    for (const int n : counts) {
        const Problem problem(n);
        problem.solve();
        expect_all_close(problem.device_y.download(), expected_y(problem.a, problem.x, problem.y),
                         saxpy_tolerance, "y");
    }
}

void expect_any_values() {
    constexpr float tiny = 0x1p-40f;
    for (const auto& [a, x_scale] :
         {std::pair{0.0f, 1.0f}, {1, 1}, {-1, 1}, {tiny, 1 / tiny}, {1 / tiny, tiny}}) {
        Problem problem(1024);
        problem.a = a;
        problem.x = thinned_out(problem.x, x_scale);
        problem.y = thinned_out(problem.y, 1);
        problem.device_x.upload(problem.x);
        problem.device_y.upload(problem.y);
        given(text("n = 1024, a = ", a, ", many zeros, and the rest of x about ", x_scale));
        problem.solve();
        expect_all_close(problem.device_y.download(), expected_y(a, problem.x, problem.y),
                         saxpy_tolerance, "y");
    }
}

Profile profile_for(int n) {
    const Problem problem(n);
    return profile_of([&] { problem.solve(); });
}

void expect_launch_covers(int n) {
    dry_run([&] {
        given(text("n = ", n));
        const DeviceArray<float> x("x", n);
        const DeviceArray<float> y("y", n);
        const Profile profile = profile_of([&] { saxpy(n, 2, x.data(), y.data()); });
        const double bytes = static_cast<double>(n) * sizeof(float);
        expect_grid_covers(profile, bytes, bytes);
    });
}

}  // namespace

CORRECTNESS_CHECK("arrays that fill whole blocks are updated", 2) {
    expect_saxpy(sizes({1024, 3072}, {1 << 22}));
    expect_any_values();
}

CORRECTNESS_CHECK("arrays of any other length are updated", 3) {
    // The last is larger than any grid that is sized to the emulator's SMs.
    expect_saxpy(sizes({1, 2, 31, 33, 255, 257, 1023, 1025, 70'001}, {(1 << 24) + 3}));
    expect_launch_covers(static_cast<int>(task_limit("n")));
    expect_launch_covers(too_fine_for_a_float);
    try_past_capped_grid([](int n) { expect_saxpy({n}); });
    try_many_lengths(task_limit("n"), [](int n) { expect_saxpy({n}); });
}

CORRECTNESS_CHECK("x is left as it was", 0) {
    const Problem problem(2048);
    problem.solve();
    expect_all_close(problem.device_x.download(), problem.x, {}, "x");
}

TECHNIQUE_CHECK("the work is spread over many threads and blocks", 2) {
    const Profile profile = profile_for(40'000);
    expect_parallel(profile, 1000);
    expect_many_blocks(profile);
    expect_earlier_lessons(profile, {.sector_slack = 0});  // sectors have the next check
}

TECHNIQUE_CHECK("neighbouring threads take neighbouring elements", 1) {
    expect_coalesced(profile_for(40'000), 1.5);
}
