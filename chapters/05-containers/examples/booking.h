#pragma once

#include <string>

struct Booking {
    std::string name;
    int row = 0;
    int seat = 0;
};
