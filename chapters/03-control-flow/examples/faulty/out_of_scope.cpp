#include <iostream>

int main() {
    int matches = 13;
    int take = 0;
    std::cin >> take;
    // @begin scope
    if (take >= 1 && take <= 3) {
        const int remaining = matches - take;
        std::cout << "That leaves " << remaining << ".\n";
    }
    std::cout << "My turn, with " << remaining << ".\n";
    // @end scope
}
