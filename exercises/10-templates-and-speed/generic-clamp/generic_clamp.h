#pragma once

#include <array>
#include <cstddef>

/// Returns `low` if `value` is below it, `high` if it is above that, or else `value`.
// TODO: make this a template, for values of any type.
inline int clamp_to(int value, int low, int high) {
    if (value < low) return low;
    if (high < value) return high;
    return value;
}

/// Clamps every element of `values`, in place.
// TODO: make this a template, for arrays of any type and any length.
inline void clamp_all(std::array<int, 4>& values, int low, int high) {
    for (int& value : values) {
        value = clamp_to(value, low, high);
    }
}
