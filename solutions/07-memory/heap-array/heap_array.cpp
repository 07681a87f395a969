#include "heap_array.h"

#include <cstdlib>
#include <cstring>

int* make_zeros(std::size_t count) {
    // @solution
    return new int[count]();
    // @starter
    // // TODO: allocate `count` integers, all 0.
    // return nullptr;
    // @end
}

void grow(int** array, std::size_t old_count, std::size_t new_count) {
    // @solution
    int* old = *array;
    int* bigger = make_zeros(new_count);
    for (std::size_t i = 0; i < old_count; ++i) {
        bigger[i] = old[i];
    }
    delete[] old;
    *array = bigger;
    // @starter
    // // TODO: move the values to a bigger block, and leave the caller pointing at it.
    // @end
}

double* copy_for_c(const double* values, std::size_t count) {
    // @solution
    const std::size_t bytes = count * sizeof(double);
    double* copy = static_cast<double*>(std::malloc(bytes));
    if (copy == nullptr) return nullptr;
    std::memcpy(copy, values, bytes);
    return copy;
    // @starter
    // // TODO: allocate a block that std::free can release, and copy the values into it.
    // return nullptr;
    // @end
}
