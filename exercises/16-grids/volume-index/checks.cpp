#include <algorithm>
#include <cmath>

#include "shapes.h"
#include "volume_index.h"

using namespace warpwise;

namespace {

size_t voxels(Shape shape) {
    return static_cast<size_t>(shape.layers) * shape.rows * shape.cols;
}

/// In random order, and all different, so that a value shows where it came from. Half are negative,
/// and none is whole.
std::vector<float> distinct_values(size_t count) {
    std::vector<float> values(count);
    for (size_t i = 0; i < count; ++i) {
        const size_t other = random_bits() % (i + 1);
        values[i] = values[other];
        values[other] = (static_cast<float>(i) + 100.5f) * (i % 2 == 0 ? 1.0f : -1.0f);
    }
    return values;
}

std::string braced(int layer, int row, int col) {
    return text("{", layer, ", ", row, ", ", col, "}");
}

void announce(Shape scan_shape, Voxel corner, Shape box_shape) {
    given(text("scan_shape = ", braced(scan_shape.layers, scan_shape.rows, scan_shape.cols),
               ", corner = ", braced(corner.layer, corner.row, corner.col),
               ", box_shape = ", braced(box_shape.layers, box_shape.rows, box_shape.cols)));
}

struct Problem {
    Problem(Shape scan_shape, Voxel corner, Shape box_shape)
        : scan_shape(scan_shape), corner(corner), box_shape(box_shape) {
        announce(scan_shape, corner, box_shape);
    }

    void solve() const { crop(scan_shape, device_scan.data(), corner, box_shape, box.data()); }

    void expect_solved() const {
        const std::vector<float> actual = box.download();
        size_t i = 0;
        for (int layer = 0; layer < box_shape.layers; ++layer) {
            for (int row = 0; row < box_shape.rows; ++row) {
                for (int col = 0; col < box_shape.cols; ++col, ++i) {
                    const Voxel from{corner.layer + layer, corner.row + row, corner.col + col};
                    const float expected =
                        scan[(from.layer * scan_shape.rows + from.row) * scan_shape.cols +
                             from.col];
                    if (actual[i] == expected) continue;
                    fail(text("box[", i, "], at layer ", layer, ", row ", row, ", column ", col,
                              ", is wrong\n  expected: ", describe(expected),
                              "\n  actual:   ", describe(actual[i])));
                }
            }
        }
        expect(true, "");
    }

    /// A value, and where in the scan it is to be found.
    std::string describe(float value) const {
        if (std::isnan(value)) return "nan, which means that it was never written";
        const auto found = std::find(scan.begin(), scan.end(), value);
        if (found == scan.end()) return text(value, ", which is not in the scan");
        const int i = static_cast<int>(found - scan.begin());
        return text(value, ", the scan's voxel at layer ", i / scan_shape.cols / scan_shape.rows,
                    ", row ", i / scan_shape.cols % scan_shape.rows, ", column ",
                    i % scan_shape.cols);
    }

    Shape scan_shape;
    Voxel corner;
    Shape box_shape;
    std::vector<float> scan = distinct_values(voxels(scan_shape));
    DeviceArray<float> device_scan{"scan", scan};
    DeviceArray<float> box{"box", voxels(box_shape)};
};

void expect_crop(Shape scan_shape, Voxel corner, Shape box_shape) {
    const Problem problem(scan_shape, corner, box_shape);
    problem.solve();
    problem.expect_solved();
}

/// The scans with the most voxels: each of the three flattest, and then nearly a cube.
std::vector<Shape> largest_scans() {
    const int size = limit_of("size");
    const int thin = limit_of("voxels") / size / size;
    const int side = static_cast<int>(std::cbrt(limit_of("voxels")));
    return {{thin, size, size}, {size, thin, size}, {size, size, thin}, {side, side, side}};
}

/// For a dry run: cuts out all but the first layer, row and column.
Profile expect_large_crop(Shape scan_shape) {
    const Voxel corner{1, 1, 1};
    const Shape box_shape{scan_shape.layers - 1, scan_shape.rows - 1, scan_shape.cols - 1};
    announce(scan_shape, corner, box_shape);
    const DeviceArray<float> scan("scan", voxels(scan_shape));
    const DeviceArray<float> box("box", voxels(box_shape));
    Profile profile =
        profile_of([&] { crop(scan_shape, scan.data(), corner, box_shape, box.data()); });
    const double bytes = sizeof(float) * static_cast<double>(box.size());
    expect_grid_covers(profile, bytes, bytes);
    return profile;
}

}  // namespace

CORRECTNESS_CHECK("a whole cube is copied", 2) {
    for (const int n : {1, 2, 8, 9, 17}) expect_crop({n, n, n}, {0, 0, 0}, {n, n, n});
}

CORRECTNESS_CHECK("a whole scan of any other shape is copied", 3) {
    const int size = limit_of("size");
    for (const Shape shape : sizes<Shape>({{2, 3, 4},
                                           {4, 3, 2},
                                           {5, 31, 33},
                                           {33, 5, 31},
                                           {1, 2, size},
                                           {1, size, 2},
                                           {size, 1, 2}},
                                          {{1999, 9, 35}})) {
        expect_crop(shape, {0, 0, 0}, shape);
    }
    // One past whole blocks, even if a thread takes several voxels.
    for (const Shape shape : {Shape{1, 1, 513}, {1, 129, 1}, {129, 1, 1}})
        expect_crop(shape, {0, 0, 0}, shape);
}

CORRECTNESS_CHECK("a box is cut from anywhere in the scan", 3) {
    expect_crop({3, 3, 4}, {1, 0, 1}, {2, 2, 3});
    expect_crop({4, 5, 6}, {3, 4, 5}, {1, 1, 1});
    expect_crop({12, 15, 40}, {0, 0, 0}, {5, 9, 33});
    expect_crop({12, 15, 40}, {7, 6, 5}, {5, 9, 35});
    expect_crop({6, 7, 8}, {2, 0, 0}, {3, 7, 8});  // whole layers
    expect_crop({6, 7, 8}, {1, 2, 0}, {3, 4, 8});  // whole rows
    expect_crop({6, 7, 8}, {0, 0, 3}, {6, 7, 4});  // a part of every row
    for (const auto [layers, rows, cols] : combinations<3>({{{8, 3}, {16, 5}, {32, 7}}})) {
        expect_crop({9, 18, 35}, {1, 2, 3}, {layers, rows, cols});
    }
    expect_crop({31, 39, 48}, {random_int(1, 2), random_int(3, 4), random_int(5, 7)}, {27, 33, 41});
    if (on_gpu()) expect_crop({130, 150, 170}, {9, 20, 31}, {101, 127, 139});
    for (const Shape shape : largest_scans()) dry_run([&] { expect_large_crop(shape); });
    try_many_rectangles(limit_of("size") - 3, [](int rows, int cols) {
        expect_crop({3, rows + 1, cols + 3}, {1, 1, 2}, {2, rows, cols});
    });
    try_quickly(130, [](size_t i) {
        const int layers = static_cast<int>(i) + 1;
        expect_crop({layers + 2, 4, 8}, {1, 1, 4}, {layers, 3, 4});
    });
    try_past_capped_grid([](int n) {
        const int layers = n / (101 * 103) + 1;
        expect_crop({layers + 1, 102, 105}, {1, 1, 2}, {layers, 101, 103});
    });
}

CORRECTNESS_CHECK("the work is shared among threads on the GPU", 2) {
    const Problem problem({17, 34, 36}, {1, 2, 4}, {16, 32, 32});
    expect_shared_out(profile_of([&] { problem.solve(); }), 2 * problem.box.size());
    problem.expect_solved();
    dry_run([] { expect_many_blocks(expect_large_crop(largest_scans().back())); });
    for (const Shape thin : {Shape{50, 50, 4}, {2000, 2, 2}, {2, 2000, 2}, {2, 2, 2000}})
        dry_run([&] { expect_warp_in_block(expect_large_crop(thin)); });
}

CORRECTNESS_CHECK("the scan is left as it was", 0) {
    const Problem problem({9, 10, 11}, {1, 2, 3}, {8, 8, 8});
    problem.solve();
    expect_all_close(problem.device_scan.download(), problem.scan, {}, "scan");
}
