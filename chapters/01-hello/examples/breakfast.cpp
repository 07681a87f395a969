#include <iostream>

int main() {
    std::cout << "Pancakes for breakfast!\n";
    return 0;
}
