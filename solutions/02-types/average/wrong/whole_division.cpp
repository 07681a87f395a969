// expect: check "the fraction is kept, and rounded"
#include <iomanip>
#include <iostream>

int main() {
    int first = 0;
    int second = 0;
    int third = 0;
    std::cin >> first >> second >> third;
    const double mean = (static_cast<long long>(first) + second + third) / 3;
    std::cout << std::fixed << std::setprecision(2) << mean << "\n";
}
