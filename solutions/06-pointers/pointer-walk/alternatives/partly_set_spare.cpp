#include "pointer_walk.h"

int total(const int* values, std::size_t count) {
    int sum = 0;
    for (const int* p = values; p != values + count; ++p) {
        sum += *p;
    }
    return sum;
}

bool find_first(const int* values, std::size_t count, int wanted, const int** found) {
    for (const int* p = values; p != values + count; ++p) {
        if (*p == wanted) {
            *found = p;
            return true;
        }
    }
    *found = nullptr;
    return false;
}

void swap_bytes(void* a, void* b, std::size_t bytes) {
    unsigned char* left = static_cast<unsigned char*>(a);
    unsigned char* right = static_cast<unsigned char*>(b);
    for (std::size_t i = 0; i < bytes; ++i) {
        unsigned char spare[64];  // only one of these is ever set or used
        spare[i % 64] = left[i];
        left[i] = right[i];
        right[i] = spare[i % 64];
    }
}
