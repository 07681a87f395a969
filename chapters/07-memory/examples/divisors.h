#pragma once

// @begin tally
// Counts the divisors of 1 to limit. The table must start as limit + 1 zeros.
inline void tally(int* table, int limit) {
    for (int divisor = 1; divisor <= limit; ++divisor) {
        for (int n = divisor; n <= limit; n += divisor) ++table[n];
    }
}

// Points at the first of the largest counts.
inline const int* find_best(const int* table, int limit) {
    const int* best = table + 1;
    for (int n = 2; n <= limit; ++n) {
        if (table[n] > *best) best = table + n;
    }
    return best;
}
// @end tally
