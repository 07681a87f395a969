#pragma once

#include <vector>

// @begin image
template <typename T>
class Image {
public:
    Image(int rows, int cols, const T& fill)
        : rows_(rows), cols_(cols), pixels_(rows * cols, fill) {}

    int rows() const { return rows_; }
    int cols() const { return cols_; }
    T& at(int row, int col) { return pixels_[row * cols_ + col]; }
    const std::vector<T>& pixels() const { return pixels_; }

private:
    int rows_;
    int cols_;
    std::vector<T> pixels_;
};
// @end image
