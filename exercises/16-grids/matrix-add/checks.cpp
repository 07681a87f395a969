#include "matrix_add.h"
#include "shapes.h"

using namespace warpwise;

namespace {

struct Problem {
    explicit Problem(Rectangle shape) : shape(shape) { given(shape.name()); }

    void solve() const {
        matrix_add(shape.rows, shape.cols, device_a.data(), device_b.data(), sum.data());
    }

    void expect_solved() const {
        std::vector<double> expected(shape.count());
        for (size_t i = 0; i < expected.size(); ++i) expected[i] = double{a[i]} + b[i];
        expect_all_close(sum.download(), expected, {.absolute = 1e-5}, "sum", shape.cols);
    }

    Rectangle shape;
    std::vector<float> a = random_floats(shape.count(), -10, 10);
    std::vector<float> b = random_floats(shape.count(), -10, 10);
    DeviceArray<float> device_a{"a", a};
    DeviceArray<float> device_b{"b", b};
    DeviceArray<float> sum{"sum", shape.count()};
};

void expect_sums(const std::vector<Rectangle>& shapes) {
    for (const Rectangle shape : shapes) {
        const Problem problem(shape);
        problem.solve();
        problem.expect_solved();
    }
}

/// For a dry run.
Profile profile_dry(Rectangle shape) {
    given(shape.name());
    const DeviceArray<float> a("a", shape.count());
    const DeviceArray<float> b("b", shape.count());
    const DeviceArray<float> sum("sum", shape.count());
    return profile_of([&] { matrix_add(shape.rows, shape.cols, a.data(), b.data(), sum.data()); });
}

}  // namespace

CORRECTNESS_CHECK("square matrices that fill whole blocks are added", 2) {
    expect_sums({{32, 32}, {64, 64}});
}

CORRECTNESS_CHECK("square matrices of any other size are added", 2) {
    expect_sums({{1, 1}, {3, 3}, {15, 15}, {17, 17}, {31, 31}, {33, 33}});
    const auto cover = [](Rectangle shape) {
        const double bytes = sizeof(float) * static_cast<double>(shape.count());
        expect_grid_covers(profile_dry(shape), 2 * bytes, bytes);
    };
    try_large_rectangles(largest_rectangle(), cover, [](Rectangle shape) { expect_sums({shape}); });
}

CORRECTNESS_CHECK("wide and tall matrices are added", 4) {
    expect_sums(sizes<Rectangle>({{2, 3}, {3, 2}, {1, 33}, {33, 1}, {17, 70}, {70, 17}, {181, 263}},
                                 {{301, 4999}, {4999, 301}}));
    for (const auto [rows, cols] : combinations<2>({{{32, 37}, {64, 35}}}))
        expect_sums({{rows, cols}});
    expect_sums({{2, 513}, {513, 2}});  // one past whole blocks, even if a thread takes several
    expect_sums({{3, limit_of("cols")}, {limit_of("rows"), 3}});
    try_many_rectangles(limit_of("cols"), [](int rows, int cols) { expect_sums({{rows, cols}}); });
}

CORRECTNESS_CHECK("the work is shared among threads on the GPU", 2) {
    const Problem problem({64, 64});
    expect_shared_out(profile_of([&] { problem.solve(); }), 3 * problem.shape.count());
    problem.expect_solved();
    dry_run([] { expect_many_blocks(profile_dry(large_rectangle)); });
    for (const Rectangle thin : thin_rectangles)
        dry_run([&] { expect_warp_in_block(profile_dry(thin)); });
}

CORRECTNESS_CHECK("a and b are left as they were", 0) {
    const Problem problem({32, 32});
    problem.solve();
    expect_all_close(problem.device_a.download(), problem.a, {}, "a", problem.shape.cols);
    expect_all_close(problem.device_b.download(), problem.b, {}, "b", problem.shape.cols);
}
