#include <cstring>
#include <vector>

#include "pointer_walk.h"

int total(const int* values, std::size_t count) {
    return count == 0 ? 0 : values[0] + total(values + 1, count - 1);
}

bool find_first(const int* values, std::size_t count, int wanted, const int** found) {
    *found = nullptr;
    for (std::size_t i = count; i > 0; --i) {
        if (values[i - 1] == wanted) *found = &values[i - 1];
    }
    return *found != nullptr;
}

void swap_bytes(void* a, void* b, std::size_t bytes) {
    if (bytes == 0) return;
    std::vector<char> spare(bytes);
    std::memcpy(spare.data(), a, bytes);
    std::memcpy(a, b, bytes);
    std::memcpy(b, spare.data(), bytes);
}
