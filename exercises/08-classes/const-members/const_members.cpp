#include "const_members.h"

// TODO: give each of the five members its value.
Cinema::Cinema(const std::string& name, int rows, int seats_per_row) {}

bool Cinema::book(int row, int seat) {
    // TODO: book the seat, if it exists and is free.
    return false;
}

int Cinema::free_seats() const {
    // TODO: count the seats that are not booked.
    return 0;
}
