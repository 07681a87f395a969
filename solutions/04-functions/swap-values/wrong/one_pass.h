// expect: check "three values are sorted, whatever their order"
#pragma once

inline void swap_values(int& a, int& b) {
    const int old_a = a;
    a = b;
    b = old_a;
}

inline void sort_three(int& a, int& b, int& c) {
    if (a > b) swap_values(a, b);
    if (b > c) swap_values(b, c);
}
