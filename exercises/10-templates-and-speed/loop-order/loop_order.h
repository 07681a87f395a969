#pragma once

#include <vector>

/// Returns the sum of each column of a row-major matrix.
/// `rows` and `cols` are at least 1.
std::vector<float> column_sums(const std::vector<float>& matrix, int rows, int cols);
