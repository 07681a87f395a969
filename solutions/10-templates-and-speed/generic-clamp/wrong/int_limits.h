// expect: check "clamp_to keeps fractions and large numbers"
#pragma once

#include <array>
#include <cstddef>

template <typename T>
T clamp_to(T value, int low, int high) {
    if (value < low) return low;
    if (high < value) return high;
    return value;
}

template <typename T, std::size_t N>
void clamp_all(std::array<T, N>& values, int low, int high) {
    for (T& value : values) value = clamp_to(value, low, high);
}
