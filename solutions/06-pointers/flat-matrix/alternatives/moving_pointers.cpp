#include "flat_matrix.h"

int element_at(const int* matrix, int columns, int row, int column) {
    const int* start_of_row = matrix + row * columns;
    return *(start_of_row + column);
}

void column_sums(const int* matrix, int rows, int columns, int* sums) {
    for (int i = 0; i < columns; ++i) sums[i] = matrix[i];
    for (int i = columns; i < rows * columns; ++i) sums[i % columns] += matrix[i];
}

void transpose(const int* matrix, int rows, int columns, int* result) {
    for (int i = 0; i < rows * columns; ++i) {
        *result = matrix[i % rows * columns + i / rows];
        ++result;
    }
}
