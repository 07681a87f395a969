// expect: check "it is much faster than going down each column"
#include "loop_order.h"

std::vector<float> column_sums(const std::vector<float>& matrix, int rows, int cols) {
    std::vector<float> sums(cols, 0.0f);
    const float* data = matrix.data();
    for (int col = 0; col < cols; ++col) {
        for (int i = col; i < rows * cols; i += cols) sums[col] += data[i];
    }
    return sums;
}
