#include "heap_array.h"

#include <cstdlib>
#include <cstring>

int* make_zeros(std::size_t count) {
    // TODO: allocate `count` integers, all 0.
    return nullptr;
}

void grow(int** array, std::size_t old_count, std::size_t new_count) {
    // TODO: move the values to a bigger block, and leave the caller pointing at it.
}

double* copy_for_c(const double* values, std::size_t count) {
    // TODO: allocate a block that std::free can release, and copy the values into it.
    return nullptr;
}
