// @solution
#include <iomanip>
// @end
#include <iostream>

int main() {
    int first = 0;
    int second = 0;
    int third = 0;
    std::cin >> first >> second >> third;

    // @solution
    const double mean = (static_cast<double>(first) + second + third) / 3;
    std::cout << std::fixed << std::setprecision(2) << mean << "\n";
    // @starter
    // // TODO: print the mean of the three readings, with two decimal places.
    // @end
    return 0;
}
