#include <warpwise/cuda.h>
#include <warpwise/sizes.h>

#include <cstring>

#include "matrix_sums.h"
#include "sectors.h"

using namespace warpwise;

namespace {

constexpr size_t scratch_for_each_row = 32;

struct Shape {
    int rows;
    int cols;
};

/// Whole numbers of quarters, so that their sums are exact in any order.
std::vector<float> random_quarters(size_t count) {
    std::vector<float> values(count);
    for (float& value : values) value = 0.25f * static_cast<float>(random_int(1, 40));
    for (size_t i = 1; i < count; i += 3) values[i] = -values[i];
    return values;
}

struct Problem {
    explicit Problem(Shape shape) : rows(shape.rows), cols(shape.cols) {
        given(text("rows = ", rows, ", cols = ", cols));
    }

    /// Makes most elements 0, and scales the rest by a power of two, which keeps the sums exact.
    void thin_out(float factor) {
        given(text("rows = ", rows, ", cols = ", cols, ", mostly zeros, and the rest multiples of ",
                   factor / 4));
        scale = factor;
        for (float& value : matrix) value = random_int(0, 7) == 0 ? value * scale : 0;
        device_matrix.upload(matrix);
    }

    void expect_column_sums() {
        const DeviceArray<float> sums("sums", cols);
        profile = profile_of([&] { column_sums(rows, cols, device_matrix.data(), sums.data()); });
        std::vector<double> expected(cols);
        for (size_t i = 0; i < matrix.size(); ++i) expected[i % cols] += matrix[i];
        expect_sums(sums, expected);
    }

    void expect_row_sums() {
        const DeviceArray<float> scratch("scratch", scratch_for_each_row * rows);
        const DeviceArray<float> sums("sums", rows);
        profile = profile_of(
            [&] { row_sums(rows, cols, device_matrix.data(), scratch.data(), sums.data()); });
        std::vector<double> expected(rows);
        for (size_t i = 0; i < matrix.size(); ++i) expected[i / cols] += matrix[i];
        expect_sums(sums, expected);
    }

    void expect_sums(const DeviceArray<float>& sums, const std::vector<double>& expected) const {
        expect_all_close(sums.download(), expected, {.absolute = 0.01 * scale}, "sums");
        expect_all_close(device_matrix.download(), matrix, {}, "matrix", cols);
        expect_done_on_device(profile);
    }

    void expect_coalesced_and_spread(const std::string& advice, uint64_t most_accesses) const {
        expect_within(profile, {.needed_bytes = matrix.size() * sizeof(float),
                                .slack = 1.5,
                                .if_scattered = advice,
                                .if_too_many = "Read each element once, keep the running total in "
                                               "a local variable, and store it after the loop."});
        expect_spread(profile, most_accesses);
    }

    int rows;
    int cols;
    float scale = 1;
    std::vector<float> matrix = random_quarters(static_cast<size_t>(rows) * cols);
    DeviceArray<float> device_matrix{"matrix", matrix};
    Profile profile;
};

std::vector<Shape> shapes() {
    std::vector<Shape> all{{1, 1},  {2, 3},   {1, 33},   {31, 1},
                           {9, 31}, {7, 257}, {257, 35}, {3, 1025}};
    for (const auto [rows, cols] : combinations<2>({{{64, 33}, {128, 36, 37}}})) {
        all.push_back({rows, cols});
    }
    all.insert(all.end(), {{2051, 3}, {2, 33'001}, {3, 4098}, {4098, 2}, {3, 4100}});
    return sizes<Shape>(all, {{1027, 2051}, {65'000, 3}, {3, 65'000}});
}

/// No element ends a sum, or is too small or too large to count, and a sum of 0 is stored too.
void expect_sparse_sums(void (Problem::*expect_sums)()) {
    for (const float scale : {0x1p-30f, 0x1p30f}) {
        for (const Shape shape : {Shape{3, 131}, Shape{131, 3}, Shape{67, 131}}) {
            Problem problem(shape);
            problem.thin_out(scale);
            (problem.*expect_sums)();
        }
    }
}

/// No block can clear a sum for the others.
void expect_any_order_of_blocks(void (Problem::*expect_sums)()) {
    emulate_device({.runs_blocks_backwards = true});
    for (const Shape shape : {Shape{2051, 3}, Shape{2, 9001}, Shape{257, 131}}) {
        Problem problem(shape);
        given(text("rows = ", shape.rows, ", cols = ", shape.cols,
                   ", and the last block runs first, as it may on a GPU"));
        (problem.*expect_sums)();
    }
    emulate_device({});
}

/// Whether one of the launch's arguments points into the array.
bool is_given(const KernelProfile& launch, const DeviceArray<float>& array) {
    const auto first = reinterpret_cast<uintptr_t>(array.data());
    for (size_t i = 0; i + sizeof(uintptr_t) <= launch.arguments.size(); ++i) {
        uintptr_t address = 0;
        std::memcpy(&address, &launch.arguments[i], sizeof(address));
        if (address >= first && address < first + array.size() * sizeof(float)) return true;
    }
    return false;
}

/// In a dry run. Other launches are left out, or their partial sums would pass for results.
void expect_every_sum_written(Profile profile, const DeviceArray<float>& sums) {
    std::erase_if(profile.kernels,
                  [&](const KernelProfile& launch) { return !is_given(launch, sums); });
    if (profile.kernels.empty()) return;
    expect_grid_covers(profile, 0, static_cast<double>(sums.size() * sizeof(float)));
}

/// Tries `add_up(shape, matrix, sums)` at the task's limits, where `count` is the number of sums.
void expect_largest_shapes(int Shape::*count,
                           const std::function<void(Shape, const float*, float*)>& add_up) {
    const auto expect_covered = [&](Shape shape) {
        given(text("rows = ", shape.rows, ", cols = ", shape.cols));
        const DeviceArray<float> matrix("matrix", static_cast<size_t>(shape.rows) * shape.cols);
        const DeviceArray<float> sums("sums", shape.*count);
        const Profile profile = profile_of([&] { add_up(shape, matrix.data(), sums.data()); });
        expect_grid_covers(profile, static_cast<double>(matrix.size() * sizeof(float)), 0);
        expect_every_sum_written(profile, sums);
    };
    const int rows = static_cast<int>(task_limit("rows"));
    const int cols = static_cast<int>(task_limit("cols"));
    const int elements = static_cast<int>(task_limit("elements"));

    // In the thin shapes a block has so little to do that a dry run sees all of it.
    constexpr uint64_t block_steps = 150'000;
    for (const Shape shape : {Shape{rows, 256}, Shape{8, cols}}) {
        dry_run([&] { expect_covered(shape); }, block_steps);
    }
    for (const Shape shape : {Shape{rows, elements / rows}, Shape{elements / cols, cols}}) {
        dry_run([&] { expect_covered(shape); });
    }
}

}  // namespace

CORRECTNESS_CHECK("the columns are added up", 2) {
    for (const Shape shape : shapes()) Problem(shape).expect_column_sums();
    expect_sparse_sums(&Problem::expect_column_sums);
    expect_any_order_of_blocks(&Problem::expect_column_sums);
    try_many_rectangles(task_limit("cols"), [](int rows, int cols) {
        Problem({rows, cols}).expect_column_sums();
    });
    Problem({static_cast<int>(task_limit("rows")), 2}).expect_column_sums();
    expect_largest_shapes(&Shape::cols, [](Shape shape, const float* matrix, float* sums) {
        column_sums(shape.rows, shape.cols, matrix, sums);
        finish_gpu_work();
    });
}

CORRECTNESS_CHECK("the rows are added up", 0) {
    for (const Shape shape : shapes()) Problem(shape).expect_row_sums();
    expect_sparse_sums(&Problem::expect_row_sums);
    expect_any_order_of_blocks(&Problem::expect_row_sums);
    try_many_rectangles(task_limit("cols"), [](int rows, int cols) {
        Problem({rows, cols}).expect_row_sums();
    });
    Problem({2, static_cast<int>(task_limit("cols"))}).expect_row_sums();
    expect_largest_shapes(&Shape::rows, [](Shape shape, const float* matrix, float* sums) {
        const DeviceArray<float> scratch("scratch", scratch_for_each_row * shape.rows);
        row_sums(shape.rows, shape.cols, matrix, scratch.data(), sums);
        finish_gpu_work();
    });
}

TECHNIQUE_CHECK("the columns are read with coalesced loads", 1) {
    // Tall enough that an answer may cut each column into pieces, and store a sum for each.
    Problem problem({160, 4160});
    problem.expect_column_sums();
    problem.expect_coalesced_and_spread("Give neighbouring threads neighbouring columns.", 2000);
}

TECHNIQUE_CHECK("the rows are read with coalesced loads", 4) {
    Problem problem({160, 2048});
    problem.expect_row_sums();
    problem.expect_coalesced_and_spread(
        "At each turn of the loop, neighbouring lanes should read neighbouring elements of one "
        "row.",
        2000);
}
