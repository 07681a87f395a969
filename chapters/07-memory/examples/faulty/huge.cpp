#include <iostream>

#include "../divisors.h"

int champion() {
    // @begin huge
    constexpr int limit = 10000000;
    int table[limit + 1] = {};
    // @end huge
    tally(table, limit);
    return find_best(table, limit) - table;
}

int main() {
    std::cout << champion() << " has the most divisors\n";
    return 0;
}
