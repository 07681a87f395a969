#include <iostream>

#include "../divisors.h"

// @begin local
const int* record() {
    int table[101] = {};
    tally(table, 100);
    return find_best(table, 100);
}
// @end local

int main() {
    const int* best = record();
    std::cout << "the record is " << *best << " divisors\n";
    return 0;
}
