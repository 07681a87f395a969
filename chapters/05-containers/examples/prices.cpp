#include <iostream>

int main() {
    // @begin prices
    int prices[3] = {6, 8, 10};
    prices[2] += 1;
    for (int row = 0; row < 3; ++row) {
        std::cout << "Row " << row << " costs " << prices[row] << '\n';
    }
    // @end prices
}
