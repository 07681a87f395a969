#include <warpwise/speed.h>

#include <cstring>

#include "loop_order.h"
#include "oracle.h"

using namespace warpwise;

namespace {

constexpr int rows = 8192;
constexpr int cols = 4096;

void column_by_column(const std::vector<float>& matrix) {
    std::vector<float> sums(cols);
    for (size_t col = 0; col < cols; ++col) {
        float sum = 0;
        for (size_t row = 0; row < rows; ++row) sum += matrix[row * cols + col];
        sums[col] = sum;
    }
    keep(sums.data());
}

/// The library's search for a byte that is not there reads memory as fast as one core can.
void read_straight_through(const std::vector<char>& bytes) {
    keep(std::memchr(bytes.data(), 0, bytes.size()));
}

}  // namespace

SPEED_CHECK("it is much faster than going down each column", 6) {
    std::vector<float> matrix = random_floats(size_t{rows} * cols, -1, 1);
    const std::vector<char> bytes(matrix.size() * sizeof(float), 1);
    std::vector<float> sums;
    given(text("rows = ", rows, " and cols = ", cols));
    run_race({
        .unit = "GB/s",
        .work = static_cast<double>(bytes.size()),
        // A new number in every column changes every sum.
        .prepare =
            [&] {
                for (size_t col = 0; col < cols; ++col) {
                    matrix[random_bits() % rows * cols + col] =
                        static_cast<float>(random_real(2, 9));
                }
            },
        .answer = [&] { sums = column_sums(matrix, rows, cols); },
        .verify =
            [&] {
                expect_all_close(sums, expected_sums(matrix, cols), {.absolute = 0.01}, "sums");
            },
        .baseline = {"the original", [&] { column_by_column(matrix); }},
        .ceiling = {"reading memory straight through", [&] { read_straight_through(bytes); }},
        .share = 0.2,  // at -O2 a sound answer adds one float at a time
        .beyond_belief = 10,
    });
}
