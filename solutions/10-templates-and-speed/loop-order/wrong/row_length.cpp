// expect: out-of-bounds
#include "loop_order.h"

std::vector<float> column_sums(const std::vector<float>& matrix, int rows, int cols) {
    std::vector<float> sums(cols, 0.0f);
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            sums[col] += matrix[row * rows + col];  // <-- here
        }
    }
    return sums;
}
