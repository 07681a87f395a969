#pragma once

#include <cstddef>

/// Returns `count` integers, all 0. The caller frees them with `delete[]`.
int* make_zeros(std::size_t count);

/// Replaces `*array`, a block of `old_count` integers from `new[]`, with a longer one
/// that holds the same values and then zeros. Frees the old block.
/// The caller frees the new with `delete[]`.
void grow(int** array, std::size_t old_count, std::size_t new_count);

/// Returns a copy of `count` values, or `nullptr` if there is no memory for one.
/// The caller frees it with `std::free`.
double* copy_for_c(const double* values, std::size_t count);
