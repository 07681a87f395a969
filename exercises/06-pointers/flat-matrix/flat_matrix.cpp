#include "flat_matrix.h"

int element_at(const int* matrix, int columns, int row, int column) {
    // TODO: return the element at this row and column.
    return 0;
}

void column_sums(const int* matrix, int rows, int columns, int* sums) {
    // TODO: store the sum of each column in `sums`.
}

void transpose(const int* matrix, int rows, int columns, int* result) {
    // TODO: make each column of `matrix` a row of `result`.
}
