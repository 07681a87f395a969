// expect: check "the target cannot be changed from outside"
// `hall.target_ = 99;` does not compile, but `hall.setting = 99;` does.
#pragma once

#include <algorithm>

class Thermostat {
public:
    explicit Thermostat(int degrees = 20) : setting(std::clamp(degrees, 5, 30)) {}

    int target() const { return setting; }
    bool is_heating(double room) const { return room < setting; }

    bool set_target(int degrees) {
        if (degrees < 5 || degrees > 30) return false;
        setting = degrees;
        return true;
    }

    int setting;
};
