#pragma once

#include <algorithm>

/// How the times of two small problems become that of a large one.
namespace warpwise::harness {

/// Each problem is this many times the size of the one before.
constexpr int size_step = 4;

/// By how much the work grows at each step. If it seems to grow more slowly than the size, part of it is fixed.
inline double growth_of(double smaller_work, double larger_work) {
    return smaller_work > 0 ? std::max<double>(size_step, larger_work / smaller_work) : size_step;
}

/// The time for a problem `divisor` times the size of the larger. What the two times have in common is a fixed cost, and
/// their difference grows as the work does.
inline double extrapolate(double smaller_time, double larger_time, double growth, int divisor) {
    double time = larger_time;
    double difference = std::max(0.0, larger_time - smaller_time);
    for (; divisor > 1; divisor /= size_step) {
        difference *= growth;
        time += difference;
    }
    return time;
}

}  // namespace warpwise::harness
