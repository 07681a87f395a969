#pragma once

#include <cstddef>

/// Returns the first ticket that equals an earlier one, or -1 if none does.
/// Every ticket is from 0 to `limit - 1`.
int first_repeat(const int* tickets, std::size_t count, int limit);

/// Returns the number at `position` in this row of Pascal's triangle.
/// Both count from 0.
long long pascal(int row, int position);
