#include <iostream>

#include "divisors.h"

// @begin fixed
int champion() {
    constexpr int limit = 100;
    int table[limit + 1] = {};
    tally(table, limit);
    return find_best(table, limit) - table;
}

int main() {
    std::cout << champion() << " has the most divisors\n";
    return 0;
}
// @end fixed
