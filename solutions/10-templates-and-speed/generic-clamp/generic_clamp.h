#pragma once

#include <array>
#include <cstddef>

/// Returns `low` if `value` is below it, `high` if it is above that, or else `value`.
// @solution
template <typename T>
T clamp_to(const T& value, const T& low, const T& high) {
    if (value < low) return low;
    if (high < value) return high;
    return value;
}
// @starter
// // TODO: make this a template, for values of any type.
// inline int clamp_to(int value, int low, int high) {
//     if (value < low) return low;
//     if (high < value) return high;
//     return value;
// }
// @end

/// Clamps every element of `values`, in place.
// @solution
template <typename T, std::size_t N>
void clamp_all(std::array<T, N>& values, const T& low, const T& high) {
    for (T& value : values) {
        value = clamp_to(value, low, high);
    }
}
// @starter
// // TODO: make this a template, for arrays of any type and any length.
// inline void clamp_all(std::array<int, 4>& values, int low, int high) {
//     for (int& value : values) {
//         value = clamp_to(value, low, high);
//     }
// }
// @end
