#include <warpwise/checks.h>

#include "loop_order.h"
#include "oracle.h"

using namespace warpwise;

namespace {

void expect_sums(int rows, int cols) {
    given(text("rows = ", rows, " and cols = ", cols));
    const std::vector<float> matrix = random_floats(static_cast<size_t>(rows) * cols, 1, 9);
    expect_all_close(column_sums(matrix, rows, cols), expected_sums(matrix, cols),
                     {.relative = 1e-4}, "sums");
}

}  // namespace

CORRECTNESS_CHECK("the columns of a square matrix are summed", 0) {
    for (const int size : {1, 2, 7, 64}) expect_sums(size, size);
}

CORRECTNESS_CHECK("so are those of wide and tall matrices", 0) {
    for (const auto& [rows, cols] : {std::pair{1, 3}, {3, 1}, {2, 5}, {33, 17}, {15, 257}}) {
        expect_sums(rows, cols);
    }
}
