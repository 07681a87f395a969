#pragma once

#include "image.h"

// @begin count_where
template <typename T, typename Test>
int count_where(const Image<T>& image, Test test) {
    int count = 0;
    for (const T& pixel : image.pixels()) {
        if (test(pixel)) ++count;
    }
    return count;
}
// @end count_where
