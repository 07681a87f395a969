#include <iostream>

// @begin macros
#define FLAT_MINUTES(km) km * 12
#define LONGER(a, b) ((a) > (b) ? (a) : (b))

int main() {
    std::cout << FLAT_MINUTES(4 + 6) << " minutes\n";

    int day = 3;
    const int last = LONGER(++day, 2);
    std::cout << "day " << last << '\n';
}
// @end macros
