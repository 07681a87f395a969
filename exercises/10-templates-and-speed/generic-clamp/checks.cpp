#include <warpwise/checks.h>

#include <array>
#include <compare>

#include "generic_clamp.h"

using namespace warpwise;

namespace {

int blank_dates = 0;

/// A type that no list of overloads can foresee.
struct Date {
    /// The task does not promise this constructor. Counting its calls lets a check say so.
    Date() { ++blank_dates; }
    Date(int month, int day) : month(month), day(day) {}

    int month = 1;
    int day = 1;

    auto operator<=>(const Date&) const = default;  // NOLINT(modernize-use-nullptr)
};

[[maybe_unused]] std::string to_text(const Date& date) {
    return text("{month ", date.month, ", day ", date.day, "}");
}

void expect_no_blank_dates() {
    expect(blank_dates == 0,
           "Your code makes a variable of the type without giving it a value, as `T result;` does. "
           "Not every type allows that. Start from a copy: `T result = value;`.");
}

template <class T>
T expected_clamp(const T& value, const T& low, const T& high) {
    return value < low ? low : high < value ? high : value;
}

/// Five values in rising order. The second and fourth serve as limits.
template <class T>
using Ladder = std::array<T, 5>;

Ladder<int> ints() {
    const int low = random_int(-90, -10);
    const int high = random_int(10, 90);
    return {low - 1, low, random_int(1, 9), high, high + random_int(1, 50)};
}

/// Whole numbers would not show a conversion to int.
template <class T>
Ladder<T> fractions() {
    const T base = static_cast<T>(random_int(1, 9));
    return {base - T(0.75), base + T(0.25), base + T(0.5), base + T(1.75), base + T(2.5)};
}

/// Odd numbers of this size fit neither an int nor a double.
Ladder<long long> large_numbers() {
    const long long base = (1LL << 60) + 2 * random_int(1, 999) + 1;
    return {base, base + 2, base + 4, base + 6, base + 8};
}

Ladder<std::string> words() {
    return {"a" + random_text(3), "c" + random_text(2), "f" + random_text(4), "m" + random_text(2),
            "z" + random_text(1)};
}

Ladder<Date> dates() {
    const int month = random_int(2, 9);
    return {{{month - 1, 28}, {month, 5}, {month, random_int(6, 28)}, {month + 2, 3}, {12, 1}}};
}

template <class T>
void expect_clamp_to(const std::string& type, const Ladder<T>& ladder) {
    given("three values of type " + type);
    if constexpr (requires(const T& value) { T(clamp_to(value, value, value)); }) {
        const T& low = ladder[1];
        for (const T& high : {ladder[3], low}) {
            for (const T& value : ladder) {
                given(text("value = ", show(value), ", low = ", show(low),
                           " and high = ", show(high), ", all of type ", type));
                expect_equal(T(clamp_to(value, low, high)), expected_clamp(value, low, high));
                expect_no_blank_dates();
            }
        }
    } else {
        fail(
            "clamp_to cannot be called with this type. It should be a template, with its type "
            "parameter as the type of the value, of both limits and of the result.");
    }
}

template <size_t N, class T>
void expect_clamp_all(const std::string& type, const Ladder<T>& ladder, const char* advice) {
    const std::string array_type = text("std::array<", type, ", ", N, ">");
    const T& low = ladder[1];
    const T& high = ladder[3];
    std::array<T, N> values{};
    given("a " + array_type);
    if constexpr (requires { clamp_all(values, low, high); }) {
        // Each position meets every rung of the ladder.
        for (size_t shift = 0; shift < ladder.size(); ++shift) {
            std::array<T, N> expected{};
            for (size_t i = 0; i < N; ++i) {
                values[i] = ladder[(2 * i + shift) % ladder.size()];
                expected[i] = expected_clamp(values[i], low, high);
            }
            given(text("the ", array_type, " ", values, ", low = ", show(low),
                       " and high = ", show(high)));
            blank_dates = 0;
            clamp_all(values, low, high);
            expect_equal(values, expected, "the array afterwards");
            expect_no_blank_dates();
        }
    } else {
        fail(text("clamp_all cannot be called with this array. ", advice));
    }
}

constexpr const char* length_advice =
    "The length should be a template parameter. Declare it as a std::size_t, as std::array does: "
    "an int cannot be deduced from it.";

constexpr const char* type_advice =
    "The type of the elements and of both limits should be a template parameter, and the length "
    "another, declared as a std::size_t.";

}  // namespace

CORRECTNESS_CHECK("clamp_to still clamps an int", 0) {
    expect_clamp_to("int", ints());
}

CORRECTNESS_CHECK("clamp_to keeps fractions and large numbers", 3) {
    expect_clamp_to("double", fractions<double>());
    expect_clamp_to("float", fractions<float>());
    expect_clamp_to("long long", large_numbers());
}

CORRECTNESS_CHECK("clamp_to works for strings and structs", 2) {
    expect_clamp_to("std::string", words());
    expect_clamp_to("Date", dates());
}

CORRECTNESS_CHECK("clamp_all takes arrays of any length", 2) {
    expect_clamp_all<1>("int", ints(), length_advice);
    expect_clamp_all<4>("int", ints(), length_advice);
    expect_clamp_all<300>("int", ints(), length_advice);
}

CORRECTNESS_CHECK("clamp_all takes arrays of any type", 2) {
    expect_clamp_all<4>("double", fractions<double>(), type_advice);
    expect_clamp_all<3>("std::string", words(), type_advice);
    expect_clamp_all<2>("Date", dates(), type_advice);
}
