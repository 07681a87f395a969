// NOLINTBEGIN(bugprone-integer-division): `careless` is wrong on purpose
// @begin program
#include <cstdio>
#include <iomanip>
#include <iostream>

int main() {
    const int width = 4000;
    const int dots_per_inch = 300;

    const double careless = width / dots_per_inch;
    const double inches = static_cast<double>(width) / dots_per_inch;
    std::cout << careless << " or " << inches << " inches?\n";

    std::cout << std::fixed << std::setprecision(2) << inches * 2.54 << " cm\n";
    std::printf("%.1f mm\n", inches * 25.4);
    return 0;
}
// @end program
// NOLINTEND(bugprone-integer-division)
