#pragma once

#include <cstddef>
#include <vector>

/// Frees `readings`, which came from `new[]`, and returns the last reading
/// minus the first.
int finish(int* readings, std::size_t count);

/// Returns the address of the largest of the `count` readings: the first,
/// if several tie.
const int* find_peak(const int* readings, std::size_t count);

/// Adds copies of the last reading until there are at least `size` readings.
void pad(std::vector<int>& readings, std::size_t size);
