#include <iostream>

int main() {
    int people = 0;
    std::cin >> people;

    int flour = 50 * people;  // in grams
    int milk = 125 * people;  // in millilitres

    std::cout << "Pancakes for " << people << "\n";
    std::cout << flour << " g of flour, " << milk << " ml of milk\n";
    return 0;
}
