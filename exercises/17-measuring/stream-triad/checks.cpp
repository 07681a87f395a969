#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include "oracle.h"
#include "stream_triad.h"

using namespace warpwise;

namespace {

std::vector<double> random_doubles(int n, double low, double high) {
    std::vector<double> values(n);
    for (double& value : values) value = random_real(low, high);
    return values;
}

struct Problem {
    explicit Problem(int n) : n(n) { given(text("n = ", n)); }

    void solve() const { triad(n, s, device_b.data(), device_c.data(), device_a.data()); }

    int n;
    double s = n % 2 == 0 ? -random_factor() : random_factor();
    std::vector<double> b = random_doubles(n, -10, 10);
    std::vector<double> c = random_doubles(n, 1, 10);
    DeviceArray<double> device_a{"a", random_doubles(n, 100, 200)};
    DeviceArray<double> device_b{"b", b};
    DeviceArray<double> device_c{"c", c};
};

/// For a dry run.
Profile profile_longest(int n = static_cast<int>(task_limit("n"))) {
    given(text("n = ", n));
    const DeviceArray<double> a("a", n);
    const DeviceArray<double> b("b", n);
    const DeviceArray<double> c("c", n);
    return profile_of([&] { triad(n, 2, b.data(), c.data(), a.data()); });
}

void expect_blocks_for_a_large_card(const Profile& profile) {
    constexpr uint64_t fewest_blocks = 32;
    expect_done_on_device(profile);
    const KernelProfile& launch = main_launch(profile);
    expect(launch.blocks() >= fewest_blocks,
           text("The launch at ", launch.place, " has only ", launch.blocks(),
                launch.blocks() == 1 ? " block" : " blocks", ", and needs at least ", fewest_blocks,
                ". Each runs on one multiprocessor, and a large card has more than 100 of those. "
                "Let the grid grow with n."));
}

/// Results that agree to a float's seven digits would look the same in a table of wrong elements.
void expect_double_precision(const std::vector<double>& a, const std::vector<double>& expected) {
    constexpr Tolerance as_floats{.absolute = 1e-4};
    bool exact = true;
    for (size_t i = 0; i < a.size(); ++i) {
        if (!as_floats.admits(a[i], expected[i])) return;
        exact = exact && triad_tolerance.admits(a[i], expected[i]);
    }
    expect(exact,
           "a is right to only about 7 digits, where a double has 15. Look for a float among your "
           "kernel's parameters and variables.");
}

/// Allows an answer that builds a in up to three passes.
void expect_no_repeats(const Profile& profile, int n) {
    const double writes =
        static_cast<double>(profile.total().global_store_bytes) / sizeof(double) / n;
    expect_at_most(writes, 3.5,
                   text("Each element is written about ", digits(writes),
                        " times, where once would do, so threads are repeating one another's "
                        "work. Each should start at its own global index and, if it loops, step "
                        "by the number of threads in the whole grid."));
}

/// A likely mistake, known by the factor that it puts into a result.
struct Slip {
    double factor;
    const char* advice;
};

void expect_rate(double actual, double expected, std::vector<Slip> slips, std::string advice = "") {
    constexpr Tolerance tolerance{.relative = 1e-5};
    slips.push_back({1e9 / (1 << 30), "A gigabyte here is 1e9 bytes, not 1024 * 1024 * 1024."});
    for (const double factor : {1e-9, 1e-6, 1e-3, 1e3, 1e6, 1e9}) {
        slips.push_back({factor, "The digits are right, so check the units."});
    }
    if (actual < 0) advice = "A negative rate is a sign that an int has overflowed.";
    for (const Slip& slip : slips) {
        if (tolerance.admits(actual, expected * slip.factor)) advice = slip.advice;
    }
    expect(tolerance.admits(actual, expected),
           text("You returned ", digits(actual, 7), " GB/s, but it should be ", digits(expected, 7),
                ".", advice.empty() ? "" : " ", advice));
}

}  // namespace

CORRECTNESS_CHECK("the triad is right for arrays of any length", 4) {
    // The last is larger than any grid that is sized to the emulator's SMs.
    for (const int n : sizes({1, 31, 33, 255, 257, 1024, 1025, 5003, 70'001}, {(1 << 21) + 3})) {
        const Problem problem(n);
        const Profile profile = profile_of([&] { problem.solve(); });
        const std::vector<double> a = problem.device_a.download();
        const std::vector<double> expected = expected_a(problem.s, problem.b, problem.c);
        expect_double_precision(a, expected);
        expect_all_close(a, expected, triad_tolerance, "a");
        expect_done_on_device(profile);
        if (!on_gpu() && n > 5000) expect_no_repeats(profile, n);
    }
    const int most = static_cast<int>(task_limit("n"));
    for (const int n : {just_past_whole_blocks(most), most}) {
        const double bytes = sizeof(double) * static_cast<double>(n);
        dry_run([&] { expect_grid_covers(profile_longest(n), 2 * bytes, bytes); });
    }
    const auto expect_triad = [](int n) {
        const Problem problem(n);
        problem.solve();
        expect_all_close(problem.device_a.download(), expected_a(problem.s, problem.b, problem.c),
                         triad_tolerance, "a");
    };
    try_past_capped_grid(expect_triad);
    try_many_lengths(most, expect_triad);
}

CORRECTNESS_CHECK("the elements are shared among many threads", 1) {
    const Problem problem(20'000);
    const Profile profile = profile_of([&] { problem.solve(); });
    expect_parallel(profile, 1000);
    expect_no_mapped_memory(profile);
    expect_earlier_lessons(profile, {.bank_ways = 0});
    dry_run([] {
        emulate_device({.multiprocessors = 108});
        const Profile longest = profile_longest();
        expect_blocks_for_a_large_card(longest);
        // Only here does every thread of a fixed grid have many elements.
        expect_earlier_lessons(longest,
                               {.full_warps = false, .serial_accesses = 0, .bank_ways = 0});
    });
}

CORRECTNESS_CHECK("b and c are left as they were", 0) {
    const Problem problem(1000);
    problem.solve();
    expect_all_close(problem.device_b.download(), problem.b, {}, "b");
    expect_all_close(problem.device_c.download(), problem.c, {}, "c");
}

CORRECTNESS_CHECK("the effective bandwidth counts every byte read and written", 2) {
    const auto expect_bandwidth = [](int n, double ms) {
        given(text("triad_bandwidth(", n, ", ", ms, ")"));
        expect_rate(
            triad_bandwidth(n, ms), 24.0 * n / ms / 1e6,
            {{1.0 / 3, "That counts one array. Two are read, and one is written."},
             {2.0 / 3, "That counts two arrays. Two are read, and one is written."},
             {4.0 / 3, "That counts four arrays. a is written, but never read."},
             {0.5, "A double has 8 bytes, not 4."}},
            n > 100'000'000 ? "So many bytes do not fit in an int. Count them in a double." : "");
    };
    expect_bandwidth(1'000'000, 0.1);
    expect_bandwidth(1, 0.004);
    expect_bandwidth(random_int(1000, 80'000'000), random_int(10, 999) / 100.0);
    expect_bandwidth(random_int(800'000'000, 1'000'000'000), random_int(500, 9999) / 100.0);
    expect_bandwidth(static_cast<int>(task_limit("n")), 12.5);
}

CORRECTNESS_CHECK("the peak bandwidth follows from the clock and the bus", 2) {
    const auto expect_peak = [](int clock_khz, int bus_bits) {
        given(text("peak_bandwidth(", clock_khz, ", ", bus_bits, ")"));
        expect_rate(peak_bandwidth(clock_khz, bus_bits), clock_khz / 4e6 * bus_bits,
                    {{0.5, "The memory moves data twice in every tick."},
                     {8, "The width of the bus is in bits, and the result in bytes."}});
    };
    expect_peak(5'001'000, 256);
    expect_peak(1000 * random_int(5000, 14000), 32 * random_int(2, 12));
    expect_peak(1000 * random_int(2000, 4000), 1024 * random_int(5, 8));
}
