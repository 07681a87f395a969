#include <iostream>
#include <vector>

#include "divisors.h"

// @begin vector
int champion(int limit) {
    std::vector<int> table(limit + 1);
    tally(table.data(), limit);
    return find_best(table.data(), limit) - table.data();
}
// @end vector

int main() {
    for (const int limit : {10, 100, 1000}) {
        std::cout << "up to " << limit << ": " << champion(limit) << "\n";
    }
    return 0;
}
