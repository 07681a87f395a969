#pragma once

#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

/// The size of a matrix, a picture or a plate.
struct Rectangle {
    int rows;
    int cols;

    size_t count() const { return static_cast<size_t>(rows) * cols; }
    std::string name() const { return warpwise::text("rows = ", rows, ", cols = ", cols); }
};

/// One of the task's limits, all of which fit in an int.
inline int limit_of(const std::string& name) {
    return static_cast<int>(warpwise::task_limit(name));
}

/// The largest rectangle that the task allows.
inline Rectangle largest_rectangle() {
    return {limit_of("rows"), limit_of("cols")};
}

/// Large enough to need many blocks, but with few enough rows that a dry run can follow a launch
/// for each to the end.
constexpr Rectangle large_rectangle{2000, 5000};

/// A block whose size follows the width, or the height, would be less than a warp.
constexpr Rectangle thin_rectangles[] = {{2000, 3}, {3, 2000}, {2000, 1}, {1, 2000}};

/// Tries the largest sizes. `cover` is made in a dry run, and calls expect_grid_covers. `solve` is
/// made for real, if the grid has stopped growing, with enough elements to go round a loop twice.
inline void try_large_rectangles(Rectangle largest, const std::function<void(Rectangle)>& cover,
                                 const std::function<void(Rectangle)>& solve) {
    constexpr Rectangle too_fine_for_a_float{4097, 4097};
    constexpr int cols = 1009;
    for (const Rectangle shape : {too_fine_for_a_float, largest})
        warpwise::dry_run([&] { cover(shape); });
    warpwise::try_past_capped_grid([&](int n) { solve({n / cols + 1, cols}); });
}

/// Fails unless kernels did the work, and shared it among whole warps. One thread alone would make
/// `accesses` accesses to memory.
inline void expect_shared_out(const warpwise::Profile& profile, size_t accesses) {
    constexpr size_t fewest_sharers = 8;
    warpwise::expect_parallel(profile, accesses / fewest_sharers);
    warpwise::expect_no_mapped_memory(profile);
    // The chapter allows x to count rows, and banks come later.
    warpwise::expect_earlier_lessons(profile, {.sector_slack = 0, .bank_ways = 0});
}
