#include <algorithm>
#include <cmath>
#include <limits>

#include "atomic_count.h"
#include "counts.h"

using namespace warpwise;

namespace {

/// Multiples of 1/2, so that some are equal to the limit.
std::vector<float> random_readings(int n) {
    std::vector<float> readings(n);
    for (float& reading : readings) reading = 0.5f * static_cast<float>(random_int(-8, 20));
    return readings;
}

/// The same, but alike on every seed.
std::vector<float> fixed_readings(int n) {
    std::vector<float> readings;
    readings.reserve(n);
    for (const int k : fixed_ints(n, -8, 20)) readings.push_back(0.5f * static_cast<float>(k));
    return readings;
}

struct Problem {
    Problem(std::vector<float> numbers, float limit, int count_before = 0)
        : values(std::move(numbers)), limit(limit), count("count", std::vector{count_before}) {
        given(text(n <= 8 ? text("readings = ", values) : text("n = ", n), ", limit = ", limit,
                   count_before == 0 ? "" : text(", *count = ", count_before, " at first")));
        for (int i = 0; i < n; ++i) {
            if (values[i] > limit) expected.push_back(i);
        }
    }

    void expect_count(const Profile& profile) const {
        expect_equal(count.download()[0], static_cast<int>(expected.size()), "*count");
        expect(readings.download() == values, "readings has changed. Leave it as it is.");
        expect_parallel(profile, std::max(500, n / 40));
        expect_no_help_from_host(profile);
    }

    Profile check_count() const {
        Profile profile = profile_of([&] { count_above(n, readings.data(), limit, count.data()); });
        expect_count(profile);
        return profile;
    }

    Profile check_list() const {
        const DeviceArray<int> positions("positions", std::vector<int>(n, -1));
        Profile profile = profile_of(
            [&] { list_above(n, readings.data(), limit, positions.data(), count.data()); });
        expect_count(profile);
        std::vector<int> listed = positions.download();
        listed.resize(expected.size());
        std::sort(listed.begin(), listed.end());
        expect_all_close(listed, expected, {}, "positions, once sorted");
        return profile;
    }

    std::vector<float> values;
    float limit;
    int n = static_cast<int>(values.size());
    DeviceArray<float> readings{"readings", values};
    DeviceArray<int> count;
    std::vector<int> expected;
};

void for_each_problem(Profile (Problem::*check)() const) {
    (Problem({2.5f, 7, 4, 9.5f, 1, 6.5f}, 4).*check)();
    for (const int n : {1, 31, 33, 255, 256, 257, 1025}) {
        for (const float limit : {-5.0f, 0.5f * static_cast<float>(n % 17 - 4), 10.0f}) {
            (Problem(fixed_readings(n), limit).*check)();
        }
    }
    (Problem(fixed_readings(4097), -5).*
     check)();  // one past whole blocks of four readings a thread
    for (const int n : sizes({20'011}, {500'009})) (Problem(fixed_readings(n), 4).*check)();

    try_quickly(1, [&](size_t) {
        const std::vector<int> whole = patterned_ints(-8, 20);
        (Problem({whole.begin(), whole.end()}, 4).*check)();
    });

    for (const float zero : {0.0f, -0.0f}) (Problem({0.0f, -0.0f, 1e-30f, -1e-30f}, zero).*check)();
    constexpr float highest = std::numeric_limits<float>::max();
    (Problem({std::nextafter(0.1f, 1.0f), 0.1f, std::nextafter(0.1f, 0.0f)}, 0.1f).*check)();
    (Problem({highest, -highest, 0, -1e38f, 1e-30f}, -highest).*check)();

    // With few floods, the scattered stores of their positions are not held against the answer.
    std::vector<float> calm = fixed_readings(70'001);
    for (size_t i = 0; i < calm.size(); i += 100) calm[i] = 11;
    const Profile profile = (Problem(calm, 10).*check)();
    expect_many_blocks(profile);
    expect_earlier_lessons(profile, {.sector_slack = sector_slack});
}

/// `call` gets n, the readings, the positions and the count. Every reading is above a limit of -1.
void try_longest(const std::function<void(int, const float*, int*, int*)>& call) {
    std::vector<int> lengths = longest_lengths();
    lengths.push_back(just_past_whole_blocks(lengths.front()));
    for (const int n : lengths) {
        dry_run([&] {
            given(text("n = ", n));
            const DeviceArray<float> readings("readings", n);
            const DeviceArray<int> positions("positions", n);
            const DeviceArray<int> count("count", 1);
            const Profile profile =
                profile_of([&] { call(n, readings.data(), positions.data(), count.data()); });
            expect_grid_covers(profile, static_cast<double>(n) * sizeof(float), 0);
            expect_lessons_at_length(profile);
        });
    }
}

}  // namespace

CORRECTNESS_CHECK("the readings above the limit are counted", 3) {
    for_each_problem(&Problem::check_count);
    try_longest([](int n, const float* readings, int* /*positions*/, int* count) {
        count_above(n, readings, -1, count);
    });
    try_past_capped_grid([](int n) { Problem(fixed_readings(n), 4).check_count(); });
    try_many_lengths(task_limit("n"), [](int n) { Problem(fixed_readings(n), 4).check_count(); });
}

CORRECTNESS_CHECK("each of them is listed once", 3) {
    for_each_problem(&Problem::check_list);
    try_longest([](int n, const float* readings, int* positions, int* count) {
        list_above(n, readings, -1, positions, count);
    });
    try_past_capped_grid([](int n) { Problem(fixed_readings(n), 4).check_list(); });
    try_many_lengths(std::min(task_limit("n"), 1'100'000LL),
                     [](int n) { Problem(fixed_readings(n), 4).check_list(); });
}

CORRECTNESS_CHECK("what the count held before makes no difference", 1) {
    for (const int before : {random_int(5, 50), -1}) {
        for (const float limit : {4.0f, 10.0f}) {
            Problem(random_readings(700), limit, before).check_count();
            Problem(random_readings(700), limit, before).check_list();
        }
    }

    emulate_device({.runs_blocks_backwards = true});
    for (const auto check : {&Problem::check_count, &Problem::check_list}) {
        Problem problem(random_readings(5000), 4);
        given("n = 5000, limit = 4, and the last block runs first, as it may on a GPU");
        (problem.*check)();
    }
}
