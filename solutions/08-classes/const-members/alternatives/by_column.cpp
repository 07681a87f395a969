#include "const_members.h"

Cinema::Cinema(const std::string& name, int rows, int seats_per_row)
    : name_{name}, capacity_{rows * seats_per_row}, rows_{rows}, seats_per_row_{seats_per_row} {
    for (int i = 0; i < capacity(); ++i) booked_.push_back(0);
}

bool Cinema::book(int row, int seat) {
    const bool exists = row >= 0 && row < rows() && seat >= 0 && seat < seats_per_row();
    if (!exists || booked_.at(seat * rows() + row) != 0) return false;
    booked_.at(seat * rows() + row) = 1;
    return true;
}

int Cinema::free_seats() const {
    int count = 0;
    for (const int booked : booked_) {
        if (booked == 0) ++count;
    }
    return count;
}
