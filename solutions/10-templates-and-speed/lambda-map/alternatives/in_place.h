#pragma once

#include <vector>

template <typename T, typename Function>
std::vector<T> map_values(std::vector<T> values, const Function& f) {
    for (auto& value : values) value = f(value);
    return values;
}

struct Line {
    int slope;
    int intercept;

    int operator()(int x) const { return intercept + x * slope; }
};

inline auto make_line(int slope, int intercept) {
    return Line{slope, intercept};
}

inline std::vector<int> running_totals(const std::vector<int>& values) {
    long long total = 0;
    return map_values(values, [&](auto value) { return total += value; });
}
