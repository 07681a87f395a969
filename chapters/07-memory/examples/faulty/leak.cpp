#include <iostream>

#include "../divisors.h"

// @begin leak
int main() {
    int* table = nullptr;
    for (const int limit : {10, 100, 1000}) {
        table = new int[limit + 1]();
        tally(table, limit);
        const int champion = find_best(table, limit) - table;
        std::cout << "up to " << limit << ": " << champion << "\n";
    }
    delete[] table;
    return 0;
}
// @end leak
