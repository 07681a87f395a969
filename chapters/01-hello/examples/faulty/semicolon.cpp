#include <iostream>

int main() {
    int flour = 200
    int milk = 500;
    std::cout << flour << " g, " << milk << " ml\n";
    return 0;
}
