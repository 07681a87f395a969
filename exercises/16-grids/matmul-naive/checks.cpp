#include <cmath>

#include "matmul_naive.h"
#include "shapes.h"

using namespace warpwise;

namespace {

struct Sizes {
    int m;
    int n;
    int k;
};

/// From 1 to 2 in size, and of either sign.
std::vector<float> random_factors(int count) {
    std::vector<float> values = random_floats(count, -1, 1);
    for (float& value : values) value += std::copysign(1.0f, value);
    return values;
}

struct Problem {
    explicit Problem(Sizes sizes) : m(sizes.m), n(sizes.n), k(sizes.k) {
        given(text("m = ", m, ", n = ", n, ", k = ", k));
    }

    void solve() const { matmul(m, n, k, device_a.data(), device_b.data(), c.data()); }

    void expect_solved() const {
        std::vector<double> expected(c.size());
        for (int row = 0; row < m; ++row) {
            double* sums = &expected[row * n];
            for (int i = 0; i < k; ++i) {
                const double factor = a[row * k + i];
                const float* row_of_b = &b[i * n];
                for (int col = 0; col < n; ++col) sums[col] += factor * row_of_b[col];
            }
        }
        // Every product is below 2 in size, and each brings a rounding or two.
        expect_all_close(c.download(), expected, {.absolute = 1e-5 * k * scale}, "c", n);
    }

    int m;
    int n;
    int k;
    double scale = 1;
    std::vector<float> a = random_factors(m * k);
    std::vector<float> b = random_floats(k * n, -1, 1);
    DeviceArray<float> device_a{"a", a};
    DeviceArray<float> device_b{"b", b};
    DeviceArray<float> c{"c", std::vector<float>(m* n, 0)};
};

void expect_products(const std::vector<Sizes>& all) {
    for (const Sizes sizes : all) {
        const Problem problem(sizes);
        problem.solve();
        problem.expect_solved();
    }
}

/// No factor is too small or too large to count, and a 0 does not end a sum.
void expect_any_values() {
    try_extreme_scales([](float a_scale, float b_scale) {
        Problem problem({20, 20, 20});
        problem.a = thinned_out(problem.a, a_scale);
        problem.b = thinned_out(problem.b, b_scale);
        problem.scale = double{a_scale} * b_scale;
        problem.device_a.upload(problem.a);
        problem.device_b.upload(problem.b);
        given(text("m = 20, n = 20, k = 20, many zeros, the rest of a about ", a_scale,
                   ", and of b about ", b_scale));
        problem.solve();
        problem.expect_solved();
    });
}

/// For a dry run.
Profile profile_dry(int m, int n, int k) {
    given(text("m = ", m, ", n = ", n, ", k = ", k));
    const DeviceArray<float> a("a", Rectangle{m, k}.count());
    const DeviceArray<float> b("b", Rectangle{k, n}.count());
    const DeviceArray<float> c("c", Rectangle{m, n}.count());
    return profile_of([&] { matmul(m, n, k, a.data(), b.data(), c.data()); });
}

}  // namespace

CORRECTNESS_CHECK("square matrices are multiplied", 3) {
    expect_products({{1, 1, 1}, {2, 2, 2}, {3, 3, 3}, {17, 17, 17}, {32, 32, 32}});
    expect_any_values();
    dry_run([] { profile_dry(limit_of("m"), limit_of("n"), limit_of("k")); });
}

CORRECTNESS_CHECK("matrices of any other shape are multiplied", 4) {
    expect_products(sizes<Sizes>({{2, 4, 3},
                                  {4, 2, 3},
                                  {1, 1, 257},
                                  {2, 3, limit_of("k")},
                                  {1, 2, limit_of("k") - 1},
                                  {31, 33, 1},
                                  {33, 15, 40},
                                  {2, limit_of("n"), 3},
                                  {limit_of("m"), 2, 3},
                                  {131, 263, 2}},
                                 {{259, 515, 131}, {4999, 35, 9}, {9, 35, 4999}}));
    for (const auto [m, n, k] : combinations<3>({{{32, 19}, {64, 21}, {32, 5}}}))
        expect_products({{m, n, k}});
    // One past whole blocks, even if a thread takes several results.
    expect_products({{1, 513, 2}, {513, 1, 2}});
    const auto cover = [](Rectangle c) {
        const double bytes = sizeof(float) * static_cast<double>(c.count());
        expect_grid_covers(without_clearing(profile_dry(c.rows, c.cols, 2)), 0, bytes);
    };
    try_large_rectangles({limit_of("m"), limit_of("n")}, cover, [](Rectangle c) {
        expect_products({{c.rows, c.cols, 2}});
    });
    try_many_rectangles(limit_of("n"), [](int rows, int cols) {
        expect_products({{rows, cols, 2}});
    });
    try_many_products(limit_of("k"), 32, [](int m, int n, int k) { expect_products({{m, n, k}}); });
}

CORRECTNESS_CHECK("what c held before makes no difference", 1) {
    Problem problem({8, 8, 8});
    problem.c.upload(random_floats(problem.c.size(), 100, 200));
    given("m = 8, n = 8, k = 8, and c full of numbers from 100 to 200");
    problem.solve();
    problem.expect_solved();

    Problem ragged({35, 35, 35});
    ragged.c.upload(std::vector<float>(ragged.c.size(), NAN));
    given("m = 35, n = 35, k = 35, and c full of nan, which stays nan even when multiplied by 0");
    ragged.solve();
    ragged.expect_solved();
}

CORRECTNESS_CHECK("the work is shared among threads on the GPU", 2) {
    constexpr int n = 32;
    const Problem problem({n, n, n});
    expect_shared_out(profile_of([&] { problem.solve(); }), 2 * problem.c.size() * n);
    problem.expect_solved();
    for (const Rectangle c : {large_rectangle, {16, limit_of("n")}, {limit_of("m"), 16}})
        dry_run([&] { expect_many_blocks(profile_dry(c.rows, c.cols, n)); });
    for (const Rectangle c : thin_rectangles)
        dry_run([&] { expect_warp_in_block(profile_dry(c.rows, c.cols, n)); });
}

CORRECTNESS_CHECK("a and b are left as they were", 0) {
    const Problem problem({16, 16, 16});
    problem.solve();
    expect_all_close(problem.device_a.download(), problem.a, {}, "a", problem.k);
    expect_all_close(problem.device_b.download(), problem.b, {}, "b", problem.n);
}
