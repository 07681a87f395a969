#include <iostream>

int main() {
    int people = 4;
    std::cout << 50 * peple << " g of flour\n";
    std::cout << 125 * people << " ml of milk\n";
    return 0;
}
