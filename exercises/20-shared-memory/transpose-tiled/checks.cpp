#include "transpose_checks.h"
#include "transpose_tiled.h"

using namespace warpwise;

CORRECTNESS_CHECK("a square of whole tiles is transposed", 0) {
    expect_squares_transposed();
}

CORRECTNESS_CHECK("a matrix of any shape is transposed", 0) {
    expect_any_shape_transposed();
    expect_largest_shapes(task_limit("rows"), task_limit("cols"), task_limit("elements"));
}

TECHNIQUE_CHECK("both the reads and the writes use whole sectors", 4) {
    for (const auto [rows, cols] : counted_shapes) expect_tiled(rows, cols);
}
