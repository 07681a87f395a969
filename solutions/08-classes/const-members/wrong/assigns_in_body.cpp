// expect: compile-error
#include "const_members.h"

Cinema::Cinema(const std::string& name, int rows, int seats_per_row) {
    name_ = name;
    capacity_ = rows * seats_per_row;
    rows_ = rows;
    seats_per_row_ = seats_per_row;
    booked_ = std::vector<int>(capacity_);
}

bool Cinema::book(int row, int seat) {
    if (row < 0 || row >= rows_ || seat < 0 || seat >= seats_per_row_) return false;
    int& booked = booked_[row * seats_per_row_ + seat];
    if (booked == 1) return false;
    booked = 1;
    return true;
}

int Cinema::free_seats() const {
    int count = capacity_;
    for (const int booked : booked_) count -= booked;
    return count;
}
