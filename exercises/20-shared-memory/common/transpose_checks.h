#pragma once

#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <algorithm>
#include <array>

// What the two transposes' checks share.

void transpose(int rows, int cols, const float* in, float* out);

namespace warpwise {

using Shape = std::array<int, 2>;

/// One of whole tiles, and one whose rows and columns are whole sectors but not whole tiles.
constexpr std::array<Shape, 2> counted_shapes{{{128, 384}, {264, 264}}};

/// With a `scale`, half of the values are 0.
inline Profile expect_transposed(int rows, int cols, float scale = 1) {
    given(text("rows = ", rows, ", cols = ", cols,
               scale == 1 ? "" : text(", many zeros, and the rest up to ", 100 * scale)));
    std::vector<float> values = random_floats(static_cast<size_t>(rows) * cols, -100, 100);
    if (scale != 1) values = thinned_out(values, scale);
    std::vector<float> expected(values.size());
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) expected[col * rows + row] = values[row * cols + col];
    }
    DeviceArray<float> in("in", values);
    DeviceArray<float> out("out", values.size());
    Profile profile = profile_of([&] { transpose(rows, cols, in.data(), out.data()); });
    expect_all_close(out.download(), expected, {}, "out", rows);
    expect_all_close(in.download(), values, {}, "in", cols);
    if (rows > 1 && cols > 1) expect_done_on_device(profile);
    return profile;
}

inline void expect_squares_transposed() {
    for (const int side : {32, 64, 128}) expect_transposed(side, side);
}

inline void expect_any_shape_transposed() {
    const std::vector<Shape> small{{2, 3},   {1, 1},   {1, 70},   {70, 1},
                                   {31, 33}, {65, 63}, {20, 200}, {259, 131}};
    for (const auto& [rows, cols] : sizes(small, {{701, 1030}, {500'000, 2}, {2, 500'000}})) {
        expect_transposed(rows, cols);
    }
    // One past whole blocks, even if a thread takes several elements.
    expect_transposed(2, 257);
    expect_transposed(257, 2);
    for (const auto [rows, cols] : combinations<2>({{{64, 36, 5}, {128, 36, 5}}})) {
        expect_transposed(rows, cols);
    }
    for (const float scale : {0x1p-100f, 0x1p100f}) expect_transposed(37, 37, scale);
    try_many_rectangles(task_limit("rows"),
                        [](int rows, int cols) { expect_transposed(rows, cols); });
}

inline void expect_reached(long long rows, long long cols) {
    dry_run(
        [&] {
            given(text("rows = ", rows, ", cols = ", cols));
            const DeviceArray<float> in("in", rows * cols);
            const DeviceArray<float> out("out", rows * cols);
            const Profile profile = profile_of([&] {
                transpose(static_cast<int>(rows), static_cast<int>(cols), in.data(), out.data());
            });
            const double bytes = static_cast<double>(in.size() * sizeof(float));
            expect_grid_covers(profile, bytes, bytes);
        },
        steps_for_two_tiles);
}

inline void expect_largest_shapes(long long rows, long long cols, long long elements) {
    expect_reached(rows, 1);
    expect_reached(1, cols);
    expect_reached(rows, elements / rows);
    expect_reached(elements / cols, cols);
    try_past_capped_blocks([&](int tiles) {
        constexpr long long widest_tile = 64;
        const auto length = static_cast<int>(std::min({tiles * widest_tile, rows, cols}));
        expect_transposed(2, length);
        expect_transposed(length, 2);
    });
}

/// Fails unless the reads, and the writes, touch each sector about once.
inline void expect_whole_sectors(const Profile& profile, double matrix_bytes) {
    const double needed = matrix_bytes / 32;
    const auto expect_few = [&](const char* access, uint64_t Counts::*sectors,
                                uint64_t Counts::*requests, uint64_t Counts::*bytes) {
        const auto [place, there] = costliest_place(profile, sectors);
        const double touched = static_cast<double>(there.*sectors);
        const double used = there.*bytes / touched;
        const double times = profile.total().*sectors / needed;
        const std::string cause =
            used < 24 ? text("A warp's ", access, " at ", place, " touches ",
                             digits(touched / there.*requests), " sectors, and uses ", digits(used),
                             " of the 32 bytes in each. A warp of 32 threads on neighbouring "
                             "floats would touch 4, and use them all.")
                      : text("Move each element once: into the tile, and out again.");
        expect_at_most(times, 1.5,
                       text("The ", access, "s touch ", digits(times),
                            " x as many sectors as the matrix has. ", cause));
    };
    expect_few("read", &Counts::global_load_sectors, &Counts::global_load_requests,
               &Counts::global_load_bytes);
    expect_few("write", &Counts::global_store_sectors, &Counts::global_store_requests,
               &Counts::global_store_bytes);
}

/// Transposes a matrix, and fails unless many blocks move it through shared memory, in whole sectors.
inline Profile expect_tiled(int rows, int cols) {
    const double matrix_bytes = static_cast<double>(rows) * cols * sizeof(float);
    Profile profile = expect_transposed(rows, cols);
    expect_parallel(profile, 1024);
    expect_many_blocks(profile);
    expect_whole_sectors(profile, matrix_bytes);
    expect_earlier_lessons(profile, {.sector_slack = 0, .bank_ways = 0});
    const double through_tiles = static_cast<double>(profile.total().shared_load_bytes);
    expect(through_tiles >= matrix_bytes / 2,
           text("The launch at ", main_launch(profile).place, " takes ",
                through_tiles / sizeof(float), " of the ", rows * cols,
                " elements from shared memory. The task is to move them through a tile there."));
    return profile;
}

}  // namespace warpwise
