#pragma once

#include <vector>

/// Returns `f` of each element. `f` is called once for each, from first to last.
template <typename T, typename Function>
std::vector<T> map_values(const std::vector<T>& values, Function f) {
    std::vector<T> results;
    // @solution
    for (const T& value : values) {
        results.push_back(f(value));
    }
    // @starter
    // // TODO: call f on each of the values, and collect what it returns.
    // @end
    return results;
}

/// Returns a lambda that turns an int `x` into `slope * x + intercept`.
inline auto make_line(int slope, int intercept) {
    // @solution
    return [slope, intercept](int x) { return slope * x + intercept; };
    // @starter
    // // TODO: capture what this lambda needs, and make it return the right number.
    // return [](int x) { return x; };
    // @end
}

/// Returns the sum so far at each position: {3, -1, 4} gives {3, 2, 6}.
inline std::vector<int> running_totals(const std::vector<int>& values) {
    // @solution
    int total = 0;
    return map_values(values, [&total](int value) {
        total += value;
        return total;
    });
    // @starter
    // // TODO: call map_values with a lambda that keeps a total up to date.
    // return std::vector<int>();
    // @end
}
