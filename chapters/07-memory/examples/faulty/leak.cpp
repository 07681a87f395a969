#include <iostream>

#include "../divisors.h"

// @begin leak
int main() {
    int* table = nullptr;
    for (const int limit : {10, 100, 1000}) {
        table = new int[limit + 1]();
        tally(table, limit);
        std::cout << "up to " << limit << ": " << find_best(table, limit) - table << "\n";
    }
    delete[] table;
    return 0;
}
// @end leak
