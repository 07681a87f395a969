#include <iostream>

#include "../divisors.h"

int main() {
    // @begin dangling
    int* table = new int[101]();
    tally(table, 100);
    const int* best = find_best(table, 100);
    delete[] table;
    std::cout << "the record is " << *best << " divisors\n";
    // @end dangling
    return 0;
}
