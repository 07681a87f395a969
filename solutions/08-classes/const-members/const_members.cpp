#include "const_members.h"

// @solution
Cinema::Cinema(const std::string& name, int rows, int seats_per_row)
    : name_(name),
      capacity_(rows * seats_per_row),
      rows_(rows),
      seats_per_row_(seats_per_row),
      booked_(capacity_) {}
// @starter
// // TODO: give each of the five members its value.
// Cinema::Cinema(const std::string& name, int rows, int seats_per_row) {}
// @end

bool Cinema::book(int row, int seat) {
    // @solution
    if (row < 0 || row >= rows_ || seat < 0 || seat >= seats_per_row_) return false;
    int& booked = booked_[row * seats_per_row_ + seat];
    if (booked == 1) return false;
    booked = 1;
    return true;
    // @starter
    // // TODO: book the seat, if it exists and is free.
    // return false;
    // @end
}

int Cinema::free_seats() const {
    // @solution
    int count = capacity_;
    for (const int booked : booked_) count -= booked;
    return count;
    // @starter
    // // TODO: count the seats that are not booked.
    // return 0;
    // @end
}
