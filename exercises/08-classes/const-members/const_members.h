#pragma once

#include <string>
#include <vector>

/// A cinema with a rectangle of seats. Its name and shape never change.
class Cinema {
public:
    /// A cinema in which every seat is free. Both numbers are at least 1.
    Cinema(const std::string& name, int rows, int seats_per_row);

    const std::string& name() const { return name_; }
    int capacity() const { return capacity_; }
    int rows() const { return rows_; }
    int seats_per_row() const { return seats_per_row_; }

    /// Books the seat if it exists and is free, and says whether it did.
    /// Both count from 0.
    bool book(int row, int seat);

    /// How many seats have not been booked.
    int free_seats() const;

private:
    const std::string name_ = "unnamed";
    const int capacity_ = 0;
    const int rows_ = 0;
    const int seats_per_row_ = 0;
    /// One element for each seat: 0 if it is free, 1 if it is booked.
    std::vector<int> booked_;
};
