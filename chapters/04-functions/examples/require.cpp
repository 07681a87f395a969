#include <cstdlib>
#include <iostream>

// @begin require
#define REQUIRE(condition)                                                       \
    do {                                                                         \
        if (!(condition)) {                                                      \
            std::cerr << "line " << __LINE__ << " needs " << #condition << '\n'; \
            std::exit(1);                                                        \
        }                                                                        \
    } while (false)
// @end require

int main() {
    double km = 0.0;
    std::cin >> km;
    REQUIRE(km >= 0);
    std::cout << 12.0 * km << " minutes\n";
}
