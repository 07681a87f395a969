#include <iostream>

int main() {
    std::cerr << "There are no eggs. Breakfast is off.\n";
    return 1;
}
