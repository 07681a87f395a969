// expect: out-of-bounds
#include "flat_matrix.h"

int element_at(const int* matrix, int columns, int row, int column) {
    return matrix[row * columns + column];
}

void column_sums(const int* matrix, int rows, int columns, int* sums) {
    for (int column = 0; column < columns; ++column) {
        sums[column] = 0;
        for (int row = 0; row < rows; ++row) {
            sums[column] += element_at(matrix, columns, row, column);
        }
    }
}

void transpose(const int* matrix, int rows, int columns, int* result) {
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            result[column * columns + row] = matrix[row * columns + column];  // <-- here
        }
    }
}
