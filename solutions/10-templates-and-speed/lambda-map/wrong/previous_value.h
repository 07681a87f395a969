// expect: check "running_totals gives the sum so far at each position"
#pragma once

#include <vector>

template <typename T, typename Function>
std::vector<T> map_values(const std::vector<T>& values, Function f) {
    std::vector<T> results;
    for (const T& value : values) {
        results.push_back(f(value));
    }
    return results;
}

inline auto make_line(int slope, int intercept) {
    return [slope, intercept](int x) { return slope * x + intercept; };
}

inline std::vector<int> running_totals(const std::vector<int>& values) {
    int previous = 0;
    return map_values(values, [&previous](int value) {
        const int total = previous + value;
        previous = value;
        return total;
    });
}
