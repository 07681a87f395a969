#pragma once

#include <algorithm>

template <class T>
const T& clamp_to(const T& value, const T& low, const T& high) {
    return value >= high ? high : std::max(value, low);
}

void clamp_all(auto& values, auto low, auto high) {
    for (auto& value : values) value = clamp_to(value, low, high);
}
