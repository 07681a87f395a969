#include <cmath>

#include "spmv_balanced.h"
#include "timed_product.cuh"

using namespace warpwise;

namespace {

constexpr int block_size = 256;
constexpr int lanes = 32;
constexpr int most_rows = 1 << 23;
constexpr int bytes_per_row = 256;  // with the ceiling's data
constexpr int near_band = 4096;

__global__ void warp_for_each_row(CsrMatrix a, const float* x, float* y) {
    const int thread = blockIdx.x * block_size + threadIdx.x;
    const int row = thread / lanes;
    if (row >= a.rows) return;
    const int end = a.row_starts[row + 1];
    float sum = 0.0f;
    for (int k = a.row_starts[row] + thread % lanes; k < end; k += lanes) {
        sum += a.values[k] * x[a.columns[k]];
    }
    for (int offset = lanes / 2; offset > 0; offset /= 2) {
        sum += __shfl_down_sync(0xffffffff, sum, offset);
    }
    if (thread % lanes == 0) y[row] = sum;
}

/// Half of the rows have at most two nonzeros, and the mean is about 14. Rows ten times as long are
/// about 16 times as rare, up to a limit. The lengths are the same on every seed, since the
/// baseline's time depends on where the longest rows fall. One of those comes first, where an
/// estimate always looks.
std::vector<int> power_law_starts(int rows) {
    constexpr double exponent = 1.2;
    const double longest = rows / 32.0;
    std::vector<int> starts{0, static_cast<int>(longest)};
    for (int row = 1; row < rows; ++row) {
        const double rarity = 0x1p32 / (scrambled(row + 1) + 1.0);
        const double length = 3 * std::pow(rarity, 1 / exponent) - 2.5;
        starts.push_back(starts.back() + static_cast<int>(std::min(length, longest)));
    }
    return starts;
}

void time_product(const std::vector<int>& row_starts, int band, const std::string& label,
                  void (*run)(const Race&)) {
    TimedProduct product(row_starts, band);
    CsrMatrix a = product.matrix();
    given(text("rows = ", a.rows, ", nonzeros = ", a.nonzeros));
    const DeviceArray<int> scratch("scratch", scratch_size(a));
    const auto baseline = [&] {
        const int blocks = (a.rows - 1) / (block_size / lanes) + 1;
        warp_for_each_row<<<blocks, block_size>>>(a, product.x(), product.y());
    };

    Race race = product.race();
    race.answer = [&] { spmv_balanced(a, product.x(), product.y(), scratch.data()); };
    race.baseline = {"a warp for each row", baseline};
    race.share = 0.25;
    race.label = label;
    race.shrink = [&](int divisor) {
        a.rows = product.matrix().rows / divisor;
        a.nonzeros = row_starts[a.rows];
    };
    run(race);
}

}  // namespace

SPEED_CHECK("it is far faster than a warp for each row", 2) {
    follow_results();  // an estimate needs row_starts, large as it is
    const int rows = static_cast<int>(count_that_fits(most_rows, bytes_per_row));
    const std::vector<int> row_starts = power_law_starts(rows);
    time_product(row_starts, near_band, "", run_race);
    if (benchmarking() && !estimating()) time_product(row_starts, rows, "scattered", bench_only);
}
