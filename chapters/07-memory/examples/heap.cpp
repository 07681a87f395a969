#include <iostream>

#include "divisors.h"

// @begin heap
// The caller frees the table with delete[].
int* make_table(int limit) {
    int* table = new int[limit + 1]();
    tally(table, limit);
    return table;
}

int main() {
    int limit = 0;
    if (!(std::cin >> limit) || limit < 1 || limit > 100000000) return 1;

    int* table = make_table(limit);
    const int* best = find_best(table, limit);
    std::cout << best - table << " has " << *best << " divisors\n";
    delete[] table;
    return 0;
}
// @end heap
