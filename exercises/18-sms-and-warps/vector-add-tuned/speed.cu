#include <warpwise/gpu_speed.h>

#include <algorithm>

#include "oracle.h"
#include "vector_add_tuned.h"

using namespace warpwise;

namespace {

__global__ void one_block(int n, const float* a, const float* b, float* sum) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) sum[i] = a[i] + b[i];
}

double best_seconds(const std::function<void()>& run) {
    return std::min({seconds_of(run), seconds_of(run), seconds_of(run)});
}

}  // namespace

SPEED_CHECK("it is far faster than a single block", 2) {
    constexpr size_t bytes_each = 3 * sizeof(float);
    const int n = static_cast<int>(count_that_fits(1 << 26, 2 * bytes_each));
    const Launch launch = choose_launch();
    given(text("n = ", n, ", launch = ", launch));
    DeviceArray<float> a("a", n);
    DeviceArray<float> b("b", n);
    DeviceArray<float> sum("sum", n);
    std::vector<size_t> positions;
    std::vector<double> expected;
    const auto prepare = [&] {
        fill_random(a, 1, 10);
        fill_random(b, 1, 10);
        fill_random(sum, -2, -1);
        positions = random_positions(n);
        expected = expected_sum(gather(a, positions), gather(b, positions));
    };
    const auto answer = [&](int count) {
        vector_add(launch, count, a.data(), b.data(), sum.data());
    };
    const auto baseline = [&](int count) {
        one_block<<<1, 1024>>>(count, a.data(), b.data(), sum.data());
    };

    // One thread would take many seconds over the whole array, so try a small part first.
    constexpr int trial = 1 << 20;
    prepare();
    const double lag =
        best_seconds([&] { answer(trial); }) / best_seconds([&] { baseline(trial); });
    expect(lag < 20 || estimating(),
           text("On ", trial, " elements it takes ", digits(lag),
                " x as long as a single block, so it was not tried on them all."));

    run_race({
        .unit = "GB/s",
        .work = static_cast<double>(n * bytes_each),
        .prepare = prepare,
        .answer = [&] { answer(n); },
        .verify =
            [&] {
                expect_all_close(gather(sum, positions), expected, sum_tolerance,
                                 "a sample of sum");
            },
        .baseline = {"one block", [&] { baseline(n); }},
        .ceiling = device_copy(n * bytes_each),
        .share = 0.7,
    });
}
