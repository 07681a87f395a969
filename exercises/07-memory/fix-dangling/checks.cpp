#include <sanitizer/asan_interface.h>
#include <warpwise/checks.h>

#include "fix_dangling.h"

using namespace warpwise;

namespace {

void expect_peak(const std::vector<int>& readings) {
    given(text("the readings ", readings));
    size_t expected = 0;
    for (size_t i = 1; i < readings.size(); ++i) {
        if (readings[i] > readings[expected]) expected = i;
    }
    const int* peak = find_peak(readings.data(), readings.size());
    for (size_t i = 0; i < readings.size(); ++i) {
        if (peak == &readings[i])
            return expect_equal(i, expected, "the index that the result points at");
    }
    fail(
        "The result does not point into the caller's array. Return the address of the element "
        "itself, "
        "which outlives the call, rather than the address of a copy.");
}

}  // namespace

CORRECTNESS_CHECK("finish returns the change and frees the block", 3) {
    for (const size_t count : {1LL, 2LL, 7LL, task_limit("count")}) {
        const std::vector<int> values = random_ints(count, -1000, 1000);
        given(text("the readings ", values));
        int* readings = new int[count];
        for (size_t i = 0; i < count; ++i) readings[i] = values[i];
        expect_equal(finish(readings, count), values.back() - values.front());
        expect(__asan_address_is_poisoned(readings) != 0,
               "The block is never freed. finish owns it, so it must still delete[] it, after the "
               "last read.");
    }
}

CORRECTNESS_CHECK("find_peak points at the first largest reading in the array", 3) {
    expect_peak({random_int(-1000, 1000)});
    expect_peak({5, 9, 9, 7});
    expect_peak({-8, -5, -2});
    for (const size_t count : {2, 7, 20}) expect_peak(random_ints(count, -3, 3));
    const int highest = static_cast<int>(task_limit("reading"));
    expect_peak({-highest, -highest});
    std::vector<int> longest = random_ints(task_limit("count"), -highest, highest - 1);
    expect_peak(longest);
    longest.back() = highest;
    expect_peak(longest);
}

CORRECTNESS_CHECK("pad repeats the last reading up to the size", 3) {
    for (const size_t count : {1, 2, 7}) {
        for (const size_t size : {0LL, 1LL, 2LL, 6LL, 20LL, task_limit("count")}) {
            std::vector<int> readings = random_ints(count, -1000, 1000);
            given(text("the readings ", readings, " and size = ", size));
            std::vector<int> expected = readings;
            if (size > count) expected.resize(size, readings.back());
            pad(readings, size);
            expect_equal(readings, expected, "the vector");
        }
    }
}
