#include <iostream>

int main() {
    // @begin loop
    const int prices[3] = {6, 8, 11};
    int total = 0;
    for (int row = 0; row <= 3; ++row) {
        total += prices[row];
    }
    // @end loop
    std::cout << total << '\n';
}
