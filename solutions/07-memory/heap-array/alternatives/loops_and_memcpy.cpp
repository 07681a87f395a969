#include <cstdlib>
#include <cstring>

#include "heap_array.h"

int* make_zeros(std::size_t count) {
    int* array = new int[count];
    for (std::size_t i = 0; i < count; ++i) array[i] = 0;
    return array;
}

void grow(int** array, std::size_t old_count, std::size_t new_count) {
    int* old = *array;
    *array = new int[new_count];
    std::memset(*array + old_count, 0, (new_count - old_count) * sizeof(int));
    if (old == nullptr) return;
    std::memcpy(*array, old, old_count * sizeof(int));
    delete[] old;
}

double* copy_for_c(const double* values, std::size_t count) {
    double* copy = static_cast<double*>(std::calloc(count, sizeof(double)));
    for (std::size_t i = 0; copy != nullptr && i < count; ++i) copy[i] = values[i];
    return copy;
}
