// expect: undefined-behavior
#include <iomanip>
#include <iostream>

int main() {
    int first = 0;
    int second = 0;
    int third = 0;
    std::cin >> first >> second >> third;
    const double mean = (first + second + third) / 3.0;  // <-- here
    std::cout << std::fixed << std::setprecision(2) << mean << "\n";
}
