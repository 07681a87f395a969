#pragma once

/// Exchanges the values of the caller's two variables.
// @solution
inline void swap_values(int& a, int& b) {
    const int old_a = a;
    a = b;
    b = old_a;
}
// @starter
// inline void swap_values(int a, int b) {
//     // TODO: change the parameters, and write the body.
// }
// @end

/// Rearranges the values of the caller's three variables, so that a <= b and b <= c.
// @solution
inline void sort_three(int& a, int& b, int& c) {
    if (a > b) swap_values(a, b);
    if (b > c) swap_values(b, c);
    if (a > b) swap_values(a, b);
}
// @starter
// inline void sort_three(int a, int b, int c) {
//     // TODO: change the parameters, and write the body.
// }
// @end
