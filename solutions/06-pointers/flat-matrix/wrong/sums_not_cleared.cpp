// expect: check "column_sums stores the sum of each column"
#include "flat_matrix.h"

int element_at(const int* matrix, int columns, int row, int column) {
    return matrix[row * columns + column];
}

void column_sums(const int* matrix, int rows, int columns, int* sums) {
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < rows; ++row) {
            sums[column] += element_at(matrix, columns, row, column);
        }
    }
}

void transpose(const int* matrix, int rows, int columns, int* result) {
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            result[column * rows + row] = element_at(matrix, columns, row, column);
        }
    }
}
