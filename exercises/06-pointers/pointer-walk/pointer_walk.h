#pragma once

#include <cstddef>

/// Returns the sum of the `count` integers that start at `values`.
int total(const int* values, std::size_t count);

/// Sets `*found` to the address of the first of `count` elements that equals
/// `wanted`, or to `nullptr` if none does. Returns whether there was one.
bool find_first(const int* values, std::size_t count, int wanted, const int** found);

/// Exchanges the `bytes` bytes at `a` with those at `b`. The two areas do not overlap.
void swap_bytes(void* a, void* b, std::size_t bytes);
