#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <algorithm>

#include "bounds_guard.h"

using namespace warpwise;

namespace {

constexpr int unwritten = -1'234'567;
constexpr int old_meter = 2'000'000'000;
constexpr int too_fine_for_a_float = (1 << 26) + 1;

std::vector<int> random_readings(int n) {
    // However many hours there are, the meter stays within an int.
    std::vector<int> readings = random_ints(n, 1, std::min(99, 200'000'000 / n));
    if (n > 1000) {
        readings[0] = old_meter;
        readings[n / 4] = -1'000'000'001;  // the meter runs backwards
        readings[n / 3] = 999'999'999;
        readings[n / 2] = 0;  // an hour in which nothing is used
    }
    for (int i = 1; i < n; ++i) readings[i] += readings[i - 1];
    return readings;
}

struct Problem {
    explicit Problem(int n) : n(n) { given(text("n = ", n)); }

    void solve() const { hourly_use(n, device_readings.data(), used.data()); }

    std::string first_mistake() const {
        const std::vector<int> actual = used.download();
        if (n == 1 && actual[0] != unwritten) {
            return "used[0] was written, but a single reading gives no results at all.";
        }
        for (int i = 0; i < n - 1; ++i) {
            const int expected = readings[i + 1] - readings[i];
            if (actual[i] == expected) continue;
            if (actual[i] == unwritten) {
                return text("used[", i, "] was never written. Results missing: ",
                            std::count(actual.begin(), actual.end(), unwritten), " of ", n - 1,
                            ". Each needs a thread that is launched, and that the guard lets "
                            "through.");
            }
            return text("used[", i, "] is ", actual[i], ". It should be readings[", i + 1,
                        "] - readings[", i, "], which is ", readings[i + 1], " - ", readings[i],
                        " = ", expected, ".");
        }
        return "";
    }

    void expect_differences() const {
        const std::string mistake = first_mistake();
        expect(mistake.empty(), mistake);
    }

    int n;
    std::vector<int> readings = random_readings(n);
    DeviceArray<int> device_readings{"readings", readings};
    DeviceArray<int> used{"used", std::vector<int>(std::max(n - 1, 1), unwritten)};
};

void expect_hourly_use(const std::vector<int>& counts) {
    for (const int n : counts) {
        const Problem problem(n);
        problem.solve();
        problem.expect_differences();
    }
}

void expect_blocks(int count, int threads) {
    given(text("blocks_for(", count, ", ", threads, ")"));
    const long long blocks = blocks_for(count, threads);
    const int expected = (count - 1) / threads + 1;
    const char* reason = blocks < expected ? "too few" : "a whole block more than is needed";
    if (blocks > expected + 1) reason = "far more than is needed";
    expect(blocks == expected, text("The result is ", blocks, ", and should be ", expected, ". ",
                                    blocks, " x ", threads, " threads is ", blocks * threads,
                                    ", which is ", reason, " for ", count, "."));
}

void expect_launch_covers(int n) {
    dry_run([&] {
        given(text("n = ", n));
        const DeviceArray<int> readings("readings", n);
        const DeviceArray<int> used("used", n - 1);
        const Profile profile = profile_of([&] { hourly_use(n, readings.data(), used.data()); });
        const double bytes = static_cast<double>(n - 1) * sizeof(int);
        expect_grid_covers(profile, bytes, bytes);
    });
}

}  // namespace

CORRECTNESS_CHECK("blocks_for gives just enough blocks", 2) {
    for (const int threads : {256, 1, 32, 1024, random_int(33, 999)}) {
        const int whole = threads * random_int(2, 99);
        for (const int count : {whole + 1, whole, whole - 1, threads, 1}) {
            expect_blocks(count, threads);
        }
    }
    // A float cannot tell this count from the one before it.
    expect_blocks((1 << 24) + 1, 256);
    const int most_count = static_cast<int>(task_limit("count"));
    const int most_threads = static_cast<int>(task_limit("threads_per_block"));
    for (const int threads : {most_threads, 1000, 1}) expect_blocks(most_count, threads);
}

CORRECTNESS_CHECK("every hour is worked out, and nothing beyond", 3) {
    // The last is larger than any grid that is sized to the emulator's SMs.
    expect_hourly_use(
        sizes({5, 32, 33, 34, 256, 257, 258, 1024, 1025, 1026, 70'001}, {(1 << 20) + 2}));
    expect_launch_covers(static_cast<int>(task_limit("n")));
    expect_launch_covers(too_fine_for_a_float + 1);
    try_past_capped_grid([](int n) { expect_hourly_use({n}); });
    try_many_lengths(task_limit("n"), [](int n) { expect_hourly_use({std::max(n, 3)}); });
}

CORRECTNESS_CHECK("two readings give one result, and one gives none", 1) {
    expect_hourly_use({2, 1});
}

CORRECTNESS_CHECK("many threads share the work", 1) {
    const Problem problem(40'000);
    if (on_gpu()) {
        problem.solve();
        problem.expect_differences();
        return;
    }
    const Profile profile = profile_of([&] { problem.solve(); });
    problem.expect_differences();
    expect_parallel(profile, 1000);
    expect_many_blocks(profile);
    expect_earlier_lessons(profile, {.sector_slack = 0});  // taught after this exercise
}
