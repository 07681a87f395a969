#include <iostream>
#include <vector>

int main() {
    // @begin write
    std::vector<int> sold_in_row;
    sold_in_row[0] = 2;
    // @end write
    std::cout << sold_in_row[0] << '\n';
}
