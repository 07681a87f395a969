#pragma once

#include <algorithm>
#include <chrono>

// @begin stopwatch
template <typename Work>
double best_milliseconds(Work work) {
    double best = 0;
    for (int run = 0; run < 5; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        const auto stop = std::chrono::steady_clock::now();
        const std::chrono::duration<double, std::milli> elapsed = stop - start;
        best = run == 0 ? elapsed.count() : std::min(best, elapsed.count());
    }
    return best;
}
// @end stopwatch
