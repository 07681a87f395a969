#include "booking.h"

#include <iostream>

// @begin use
void print(const Booking& booking) {
    std::cout << booking.name << ": row " << booking.row;
    std::cout << ", seat " << booking.seat << '\n';
}

int main() {
    const Booking first = {"Ana", 1, 3};
    Booking second = first;
    second.name = "Ben";
    second.seat += 1;
    print(first);
    print(second);
}
// @end use
