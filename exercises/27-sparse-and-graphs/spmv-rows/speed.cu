#include "spmv_rows.h"
#include "timed_product.cuh"

using namespace warpwise;

namespace {

constexpr int block_size = 256;
constexpr int shortest = 128;
constexpr int longest = 384;
constexpr int band = 1024;

__global__ void thread_for_each_row(CsrMatrix a, const float* x, float* y) {
    const int row = blockIdx.x * block_size + threadIdx.x;
    if (row >= a.rows) return;
    float sum = 0.0f;
    for (int k = a.row_starts[row]; k < a.row_starts[row + 1]; ++k) {
        sum += a.values[k] * x[a.columns[k]];
    }
    y[row] = sum;
}

}  // namespace

BENCHMARK("rows of a few hundred nonzeros, beside a thread for each") {
    const int rows = static_cast<int>(count_that_fits(1 << 19, 16 * longest));
    std::vector<int> row_starts{0};
    for (const int length : random_ints(rows, shortest, longest)) {
        row_starts.push_back(row_starts.back() + length);
    }
    given(text("rows = ", rows, ", nonzeros = ", row_starts.back()));

    TimedProduct product(row_starts, band);
    const CsrMatrix a = product.matrix();
    const auto baseline = [&] {
        thread_for_each_row<<<(rows - 1) / block_size + 1, block_size>>>(a, product.x(),
                                                                         product.y());
    };

    Race race = product.race();
    race.answer = [&] { spmv_rows(a, product.x(), product.y()); };
    race.baseline = {"a thread for each row", baseline};
    race.share = 0.5;
    bench_only(race);
}
