#include <cstdio>
#include <iostream>

int main() {
    int first = 0;
    int second = 0;
    std::cerr << "First number? ";
    std::cin >> first;
    std::cerr << "Second number? ";
    std::cin >> second;
    std::printf("%d + %d = %d\n", first, second, first + second);
}
