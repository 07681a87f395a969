#pragma once

/// Returns the element at `row` and `column` of a row-major matrix that has
/// `columns` columns.
int element_at(const int* matrix, int columns, int row, int column);

/// Stores the sum of each column in `sums`, which has room for `columns` numbers.
void column_sums(const int* matrix, int rows, int columns, int* sums);

/// Stores the transpose in `result`: `columns` rows of `rows` elements each, row-major.
void transpose(const int* matrix, int rows, int columns, int* result);
