#include "flat_matrix.h"

int element_at(const int* matrix, int columns, int row, int column) {
    // @solution
    return matrix[row * columns + column];
    // @starter
    // // TODO: return the element at this row and column.
    // return 0;
    // @end
}

void column_sums(const int* matrix, int rows, int columns, int* sums) {
    // @solution
    for (int column = 0; column < columns; ++column) {
        sums[column] = 0;
        for (int row = 0; row < rows; ++row) {
            sums[column] += element_at(matrix, columns, row, column);
        }
    }
    // @starter
    // // TODO: store the sum of each column in `sums`.
    // @end
}

void transpose(const int* matrix, int rows, int columns, int* result) {
    // @solution
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            result[column * rows + row] = element_at(matrix, columns, row, column);
        }
    }
    // @starter
    // // TODO: make each column of `matrix` a row of `result`.
    // @end
}
