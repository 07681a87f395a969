#include <iostream>

int main() {
    int people = 0;
    std::cin << people;
    return 0;
}
