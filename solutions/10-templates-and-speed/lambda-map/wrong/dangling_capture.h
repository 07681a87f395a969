// expect: use-after-free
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
    return [&](int x) { return slope * x + intercept; };  // <-- here
}

inline std::vector<int> running_totals(const std::vector<int>& values) {
    int total = 0;
    return map_values(values, [&total](int value) {
        total += value;
        return total;
    });
}
