#include <iostream>

#include "recipe.h"

int main() {
    int people = 0;
    int flour_at_home = 0;
    std::cin >> people >> flour_at_home;

    int flour = FLOUR_EACH * people - flour_at_home;
    int milk = MILK_EACH * people;
    std::cout << "Buy " << flour << " g of flour and " << milk << " ml of milk\n";
    return 0;
}
