#pragma once

/// Exchanges the values of the caller's two variables.
inline void swap_values(int a, int b) {
    // TODO: change the parameters, and write the body.
}

/// Rearranges the values of the caller's three variables, so that a <= b and b <= c.
inline void sort_three(int a, int b, int c) {
    // TODO: change the parameters, and write the body.
}
