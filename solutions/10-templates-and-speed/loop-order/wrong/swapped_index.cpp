// expect: check "the columns of a square matrix are summed"
#include "loop_order.h"

std::vector<float> column_sums(const std::vector<float>& matrix, int rows, int cols) {
    std::vector<float> sums(cols, 0.0f);
    for (int col = 0; col < cols; ++col) {
        for (int row = 0; row < rows; ++row) {
            sums[col] += matrix[col * rows + row];
        }
    }
    return sums;
}
