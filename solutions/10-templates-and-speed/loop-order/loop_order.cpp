#include "loop_order.h"

std::vector<float> column_sums(const std::vector<float>& matrix, int rows, int cols) {
    std::vector<float> sums(cols, 0.0f);
    // @solution
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            sums[col] += matrix[row * cols + col];
        }
    }
    // @starter
    // // TODO: these loops give the right sums, slowly. Find a better order.
    // for (int col = 0; col < cols; ++col) {
    //     float sum = 0.0f;
    //     for (int row = 0; row < rows; ++row) {
    //         sum += matrix[row * cols + col];
    //     }
    //     sums[col] = sum;
    // }
    // @end
    return sums;
}
