#include <cstdlib>
#include <cstring>
#include <iostream>

#include "divisors.h"

// @begin malloc
// On success, the caller frees *table with std::free.
bool make_table(int** table, int limit) {
    const std::size_t bytes = (limit + 1) * sizeof(int);
    *table = static_cast<int*>(std::malloc(bytes));
    if (*table == nullptr) return false;
    std::memset(*table, 0, bytes);
    tally(*table, limit);
    return true;
}

int main() {
    int* table = nullptr;
    if (!make_table(&table, 1000)) return 1;
    std::cout << find_best(table, 1000) - table << " has the most divisors\n";
    std::free(table);
    return 0;
}
// @end malloc
