#include <iostream>
#include <vector>

#include "booking.h"

// @begin all
std::vector<Booking> read_bookings() {
    std::vector<Booking> bookings;
    Booking next;
    while (std::cin >> next.name >> next.row >> next.seat) {
        bookings.push_back(next);
    }
    return bookings;
}

void move_back_a_row(std::vector<Booking>& bookings) {
    for (Booking& booking : bookings) {
        ++booking.row;
    }
}

int main() {
    std::vector<Booking> bookings = read_bookings();
    move_back_a_row(bookings);
    std::cout << bookings.size() << " bookings\n";
    for (const Booking& booking : bookings) {
        std::cout << booking.name << " is now in row " << booking.row << '\n';
    }
}
// @end all
