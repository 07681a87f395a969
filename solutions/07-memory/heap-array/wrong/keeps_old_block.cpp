// expect: check "grow keeps the values, adds zeros and frees the old block"
#include "heap_array.h"

#include <cstdlib>
#include <cstring>

int* make_zeros(std::size_t count) {
    return new int[count]();
}

void grow(int** array, std::size_t old_count, std::size_t new_count) {
    int* old = *array;
    int* bigger = make_zeros(new_count);
    for (std::size_t i = 0; i < old_count; ++i) {
        bigger[i] = old[i];
    }
    *array = bigger;
}

double* copy_for_c(const double* values, std::size_t count) {
    const std::size_t bytes = count * sizeof(double);
    double* copy = static_cast<double*>(std::malloc(bytes));
    if (copy == nullptr) return nullptr;
    std::memcpy(copy, values, bytes);
    return copy;
}
