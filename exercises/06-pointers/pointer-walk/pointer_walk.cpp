#include "pointer_walk.h"

#include <utility>

int total(const int* values, std::size_t count) {
    int sum = 0;
    // TODO: add each of the `count` elements to `sum`.
    return sum;
}

bool find_first(const int* values, std::size_t count, int wanted, const int** found) {
    // TODO: make the caller's pointer point at the first match, or at nothing.
    return false;
}

void swap_bytes(void* a, void* b, std::size_t bytes) {
    // TODO: treat both areas as bytes, and exchange them one by one.
}
