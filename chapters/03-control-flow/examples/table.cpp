#include <iostream>

int main() {
    const int matches = 13;
    // @begin draw
    for (int i = 0; i < matches; ++i) {
        if (i > 0 && i % 4 == 0) {
            std::cout << ' ';
        }
        std::cout << '|';
    }
    std::cout << '\n';
    // @end draw
}
