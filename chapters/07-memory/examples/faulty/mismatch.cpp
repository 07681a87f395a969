#include <iostream>

#include "../divisors.h"

int* make_table(int limit) {
    int* table = new int[limit + 1]();
    tally(table, limit);
    return table;
}

int main() {
    int* table = make_table(100);
    std::cout << "60 has " << table[60] << " divisors\n";
    delete table;
    return 0;
}
