#include <warpwise/gpu_speed.h>

#include "oracle.h"
#include "saxpy.h"

using namespace warpwise;

namespace {

__global__ void one_block(int n, float a, const float* x, float* y) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) y[i] = a * x[i] + y[i];
}

}  // namespace

SPEED_CHECK("it is far faster than a single block", 2) {
    constexpr size_t bytes_each = 3 * sizeof(float);  // x and y are read, and y is written
    const int n = static_cast<int>(count_that_fits(1 << 26, 2 * bytes_each));
    given(text("n = ", n));
    DeviceArray<float> x("x", n);
    DeviceArray<float> y("y", n);
    float a = 0;
    std::vector<size_t> positions;
    std::vector<double> expected;
    run_race({
        .unit = "GB/s",
        .work = static_cast<double>(n * bytes_each),
        .prepare =
            [&] {
                a = random_factor();
                fill_random(x, 1, 10);
                fill_random(y, -10, 10);
                positions = random_positions(n);
                expected = expected_y(a, gather(x, positions), gather(y, positions));
            },
        .answer = [&] { saxpy(n, a, x.data(), y.data()); },
        .verify =
            [&] {
                expect_all_close(gather(y, positions), expected, saxpy_tolerance, "a sample of y");
            },
        .baseline = {"one block", [&] { one_block<<<1, 1024>>>(n, a, x.data(), y.data()); }},
        .ceiling = device_copy(n * bytes_each),
        .share = 0.7,
    });
}
