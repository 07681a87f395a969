#include <warpwise/checks.h>

#include "lambda_map.h"

using namespace warpwise;

namespace {

template <class T, class Function>
void expect_mapped(const std::vector<T>& values, Function f, const std::string& description) {
    given(text("values = ", values, " and a lambda that ", description));
    std::vector<T> expected;
    expected.reserve(values.size());
    for (const T& value : values) expected.push_back(f(value));
    expect_equal(map_values(values, f), expected);
}

template <class Line>
void expect_line(Line& line, int slope, int intercept) {
    for (const int x : {0, 1, random_int(-99, -2), random_int(2, 99)}) {
        given(text("the lambda from make_line(", slope, ", ", intercept, "), called with ", x));
        expect_equal(line(x), slope * x + intercept);
    }
}

int most_values() {
    return static_cast<int>(task_limit("values"));
}

}  // namespace

CORRECTNESS_CHECK("map_values applies the function to each element", 3) {
    const int extra = random_int(2, 9);
    for (const int size : {1, 0, 2, 5, most_values()}) {
        expect_mapped(
            random_ints(size, -9, 9), [extra](int x) { return x * x + extra; },
            text("returns x * x + ", extra));
    }
    expect_mapped(
        std::vector<double>{0.5, -1.25, random_int(1, 9) + 0.75}, [](double x) { return x / 2; },
        "returns x / 2");
    expect_mapped(
        std::vector<std::string>{random_text(3), "", random_text(5)},
        [](const std::string& word) { return word + "!"; }, "adds an exclamation mark");
}

CORRECTNESS_CHECK("map_values calls it once for each element, from first to last", 1) {
    for (const int size : {1, 0, 3, 20, most_values()}) {
        std::vector<int> values = random_ints(size, 1, 999);
        if (size > 3) values[1] = values[0];
        given(text("values = ", values));
        std::vector<int> seen;
        auto note = [&seen](int x) {
            seen.push_back(x);
            return -x;
        };
        static_cast<void>(map_values(values, note));
        expect_equal(seen, values, "the list of values that f was called with");
    }
}

CORRECTNESS_CHECK("make_line returns a lambda that remembers its line", 3) {
    const int rise = random_int(2, 9);
    const int fall = random_int(-9, -2);
    const int above = random_int(10, 50);
    const int below = random_int(-50, -10);
    auto first = make_line(rise, above);
    expect_line(first, rise, above);
    auto second = make_line(fall, below);
    expect_line(second, fall, below);
    expect_line(first, rise, above);
    // More digits than a float holds.
    auto steep = make_line(10'000'001, 1'000'000'001);
    expect_line(steep, 10'000'001, 1'000'000'001);
}

CORRECTNESS_CHECK("running_totals gives the sum so far at each position", 3) {
    for (const int size : {1, 0, 2, 3, 8, most_values()}) {
        const std::vector<int> values = random_ints(size, size <= 3 ? 1 : -50, 50);
        given(text("values = ", values, size == 1 ? "" : ", after calls with other values"));
        std::vector<int> expected = values;
        for (size_t i = 1; i < expected.size(); ++i) expected[i] += expected[i - 1];
        expect_equal(running_totals(values), expected);
    }
    const std::vector<int> large = {2'000'000'001, -2'000'000'000, -2'000'000'002};
    given(text("values = ", large));
    expect_equal(running_totals(large), std::vector<int>{2'000'000'001, 1, -2'000'000'001});
}
