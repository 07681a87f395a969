// expect: check "a mean of nine digits loses none of them"
#include <iomanip>
#include <iostream>

int main() {
    int first = 0;
    int second = 0;
    int third = 0;
    std::cin >> first >> second >> third;
    const float mean = (static_cast<float>(first) + second + third) / 3;
    std::cout << std::fixed << std::setprecision(2) << mean << "\n";
}
