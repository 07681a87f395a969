// expect: check "a const thermostat can be read"
#pragma once

#include <algorithm>

/// A heating control whose target is always from 5 to 30 degrees.
class Thermostat {
public:
    Thermostat() = default;
    explicit Thermostat(int degrees) : target_(std::min(std::max(degrees, 5), 30)) {}

    int target() { return target_; }

    bool set_target(int degrees) {
        if (degrees < 5 || degrees > 30) return false;
        target_ = degrees;
        return true;
    }

    bool is_heating(double room) const { return room < target_; }

private:
    int target_ = 20;
};
