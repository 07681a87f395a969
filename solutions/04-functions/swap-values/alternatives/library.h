#pragma once

#include <algorithm>
#include <utility>

inline void swap_values(int& a, int& b) {
    std::swap(a, b);
}

inline void sort_three(int& a, int& b, int& c) {
    const int low = std::min(a, std::min(b, c));
    const int high = std::max(a, std::max(b, c));
    b = std::max(std::min(a, b), std::min(std::max(a, b), c));
    a = low;
    c = high;
}
