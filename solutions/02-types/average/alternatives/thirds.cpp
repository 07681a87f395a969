#include <cstdio>
#include <iostream>

int main() {
    double first = 0;
    double second = 0;
    double third = 0;
    std::cin >> first >> second >> third;
    std::printf("%.2f\n", first / 3 + second / 3 + third / 3);
}
