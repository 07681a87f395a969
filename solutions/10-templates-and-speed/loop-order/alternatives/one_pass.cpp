#include "loop_order.h"

std::vector<float> column_sums(const std::vector<float>& matrix, int, int cols) {
    std::vector<float> sums(cols);
    int col = 0;
    for (const float value : matrix) {
        sums.at(col) += value;
        if (++col == cols) col = 0;
    }
    return sums;
}
