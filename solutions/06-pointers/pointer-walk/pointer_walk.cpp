#include "pointer_walk.h"

#include <utility>

int total(const int* values, std::size_t count) {
    int sum = 0;
    // @solution
    for (const int* p = values; p != values + count; ++p) {
        sum += *p;
    }
    // @starter
    // // TODO: add each of the `count` elements to `sum`.
    // @end
    return sum;
}

bool find_first(const int* values, std::size_t count, int wanted, const int** found) {
    // @solution
    for (const int* p = values; p != values + count; ++p) {
        if (*p == wanted) {
            *found = p;
            return true;
        }
    }
    *found = nullptr;
    // @starter
    // // TODO: make the caller's pointer point at the first match, or at nothing.
    // @end
    return false;
}

void swap_bytes(void* a, void* b, std::size_t bytes) {
    // @solution
    unsigned char* left = static_cast<unsigned char*>(a);
    unsigned char* right = static_cast<unsigned char*>(b);
    for (std::size_t i = 0; i < bytes; ++i) {
        std::swap(left[i], right[i]);
    }
    // @starter
    // // TODO: treat both areas as bytes, and exchange them one by one.
    // @end
}
