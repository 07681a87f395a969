#include <iostream>

int main() {
    // @begin move
    int matches = 13;
    int take = 0;
    std::cin >> take;

    if (take < 1) {
        std::cout << "You must take at least one.\n";
    } else if (take > 3) {
        std::cout << "Three is the limit.\n";
    } else {
        matches -= take;
    }
    std::cout << matches << " left\n";
    // @end move
}
