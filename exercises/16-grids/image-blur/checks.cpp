#include <algorithm>

#include "image_blur.h"
#include "shapes.h"

using namespace warpwise;

namespace {

using Picture = std::vector<unsigned char>;

/// The range of a picture's pixels, and so of its means.
struct Shades {
    int darkest;
    int lightest;
    const char* remark;

    /// What `out` starts with, so that a pixel which is never stored shows.
    unsigned char unused() const { return darkest > 0 ? 0 : 255; }
};

constexpr Shades ordinary{1, 255, ""};
constexpr Shades dark{0, 3, ", and a dark picture, with black pixels in it"};
constexpr Shades bright{220, 255, ", and a bright picture, whose totals are large"};
constexpr Shades white{255, 255, ", and a picture that is all white"};

Picture random_picture(Rectangle shape, Shades shades) {
    const std::vector<int> pixels = random_ints(shape.count(), shades.darkest, shades.lightest);
    return Picture(pixels.begin(), pixels.end());
}

struct Problem {
    Problem(Rectangle shape, int radius, Shades shades = ordinary)
        : shape(shape), radius(radius), shades(shades) {
        given(text(shape.name(), ", radius = ", radius, shades.remark));
    }

    void solve() const { blur(shape.rows, shape.cols, radius, device_in.data(), out.data()); }

    int mean_around(int row, int col) const {
        const int top = std::max(row - radius, 0);
        const int left = std::max(col - radius, 0);
        const int bottom = std::min(row + radius + 1, shape.rows);
        const int right = std::min(col + radius + 1, shape.cols);
        const unsigned char* pixels = in.data();
        int total = 0;
        for (int r = top; r < bottom; ++r) {
            for (int c = left; c < right; ++c) total += pixels[r * shape.cols + c];
        }
        return total / ((bottom - top) * (right - left));
    }

    /// Compares the pixels that are at least `margin` from every edge.
    void expect_solved(int margin = 0) const {
        const Picture actual = out.download();
        Picture expected = actual;
        for (int row = margin; row < shape.rows - margin; ++row) {
            for (int col = margin; col < shape.cols - margin; ++col) {
                expected[row * shape.cols + col] = mean_around(row, col);
            }
        }
        expect_all_close(actual, expected, {}, "out", shape.cols);
    }

    Rectangle shape;
    int radius;
    Shades shades;
    Picture in = random_picture(shape, shades);
    DeviceArray<unsigned char> device_in{"in", in};
    DeviceArray<unsigned char> out{"out", Picture(shape.count(), shades.unused())};
};

void expect_blurs(const std::vector<Rectangle>& shapes, int radius, Shades shades = ordinary) {
    for (const Rectangle shape : shapes) {
        const Problem problem(shape, radius, shades);
        problem.solve();
        problem.expect_solved();
    }
}

/// For a dry run.
Profile profile_dry(Rectangle shape, int radius) {
    given(text(shape.name(), ", radius = ", radius));
    const DeviceArray<unsigned char> in("in", shape.count());
    const DeviceArray<unsigned char> out("out", shape.count());
    return profile_of([&] { blur(shape.rows, shape.cols, radius, in.data(), out.data()); });
}

}  // namespace

CORRECTNESS_CHECK("a pixel away from the edges becomes the mean of its square", 2) {
    for (const int size : {3, 32}) {
        const Problem problem({size, size}, 1);
        problem.solve();
        problem.expect_solved(1);
    }
}

CORRECTNESS_CHECK("at an edge, only the pixels inside the picture count", 2) {
    expect_blurs({{1, 1}, {2, 2}, {3, 3}, {17, 17}, {31, 31}, {33, 33}}, 1);
    expect_blurs({{17, 17}}, 1, dark);
}

CORRECTNESS_CHECK("wide and tall pictures are blurred", 2) {
    expect_blurs(sizes<Rectangle>({{3, 4}, {4, 3}, {1, 33}, {33, 1}}, {{131, 4999}, {4999, 131}}),
                 1);
    for (const auto [rows, cols] : combinations<2>({{{32, 37}, {64, 35}}}))
        expect_blurs({{rows, cols}}, 1);
    expect_blurs({{2, 513}, {513, 2}}, 1);  // one past whole blocks, even if a thread takes several
    expect_blurs({{2, limit_of("cols")}, {limit_of("rows"), 2}}, 1);
    const auto cover = [](Rectangle shape) {
        const auto bytes = static_cast<double>(shape.count());
        expect_grid_covers(profile_dry(shape, 1), bytes, bytes);
    };
    try_large_rectangles(largest_rectangle(), cover,
                         [](Rectangle shape) { expect_blurs({shape}, 0); });
    try_many_rectangles(limit_of("cols"), [](int rows, int cols) {
        expect_blurs({{rows, cols}}, 1);
    });
}

CORRECTNESS_CHECK("any radius works, even one larger than the picture", 2) {
    const int widest = limit_of("radius");
    for (const int radius : {0, 2, random_int(3, 5), widest})
        expect_blurs({{3, 4}, {19, 23}}, radius);
    expect_blurs({{131, 263}}, 0);
    try_quickly(widest + 1, [](size_t radius) {
        expect_blurs({{35, 41}}, static_cast<int>(radius));
    });
    expect_blurs({{3, 70}, {70, 3}}, widest);  // squares that reach into other blocks
    expect_blurs({{18, 18}}, widest, bright);  // a total of more than 16 bits
    expect_blurs({{21, 21}}, widest, white);   // whole means, which the least error rounds down
    dry_run([&] { profile_dry(largest_rectangle(), widest); });
}

CORRECTNESS_CHECK("the work is shared among threads on the GPU", 2) {
    const Problem problem({64, 64}, 1);
    expect_shared_out(profile_of([&] { problem.solve(); }), 10 * problem.shape.count());
    problem.expect_solved(1);
    dry_run([] { expect_many_blocks(profile_dry(large_rectangle, 1)); });
    for (const Rectangle thin : thin_rectangles)
        dry_run([&] { expect_warp_in_block(profile_dry(thin, 1)); });
}

CORRECTNESS_CHECK("the original picture is left as it was", 0) {
    const Problem problem({32, 32}, 1);
    problem.solve();
    expect_all_close(problem.device_in.download(), problem.in, {}, "in", problem.shape.cols);
}
