#include <iostream>

int main() {
    int matches = 13;
    // @begin test
    if (matches = 0) {
        std::cout << "Game over.\n";
    }
    // @end test
    std::cout << matches << " left\n";
}
