#include "transpose_checks.h"
#include "transpose_padded.h"

using namespace warpwise;

namespace {

/// A tile of 8 x 8 has only two passes a request, with nothing done about its conflicts.
void expect_tile_not_shrunk(const Profile& profile) {
    constexpr size_t least_side = 16;
    const KernelProfile& launch = main_launch(profile);
    const size_t floats = launch.shared_bytes / sizeof(float);
    expect(floats >= least_side * least_side,
           text("The launch at ", launch.place, " has a tile of only ", floats,
                " floats. A small tile shortens the queues, but leaves a block too little to do. "
                "Keep at least 256, as 16 x 16 has, and spread its columns over the banks."));
}

}  // namespace

CORRECTNESS_CHECK("a square of whole tiles is transposed", 0) {
    expect_squares_transposed();
}

CORRECTNESS_CHECK("a matrix of any shape is transposed", 0) {
    expect_any_shape_transposed();
    expect_largest_shapes(task_limit("rows"), task_limit("cols"), task_limit("elements"));
}

TECHNIQUE_CHECK("the tile keeps global memory coalesced, and avoids bank conflicts", 4) {
    for (const auto [rows, cols] : counted_shapes) {
        const Profile profile = expect_tiled(rows, cols);
        expect_few_bank_conflicts(profile, 2);
        expect_tile_not_shrunk(profile);
    }
}
