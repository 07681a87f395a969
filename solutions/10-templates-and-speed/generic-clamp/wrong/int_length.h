// expect: check "clamp_all takes arrays of any length"
#pragma once

#include <array>

template <typename T>
T clamp_to(T value, T low, T high) {
    if (value < low) return low;
    if (high < value) return high;
    return value;
}

template <typename T, int N>
void clamp_all(std::array<T, N>& values, T low, T high) {
    for (T& value : values) value = clamp_to(value, low, high);
}
