#pragma once

#include <vector>

inline std::vector<double> expected_sums(const std::vector<float>& matrix, size_t cols) {
    std::vector<double> sums(cols);
    for (size_t start = 0; start < matrix.size(); start += cols) {
        for (size_t col = 0; col < cols; ++col) sums[col] += matrix[start + col];
    }
    return sums;
}
