#pragma once

#include <algorithm>

/// A heating control whose target is always from 5 to 30 degrees.
class Thermostat {
public:
    // @solution
    Thermostat() = default;
    explicit Thermostat(int degrees) : target_(std::min(std::max(degrees, 5), 30)) {}

    int target() const { return target_; }

    bool set_target(int degrees) {
        if (degrees < 5 || degrees > 30) return false;
        target_ = degrees;
        return true;
    }

    bool is_heating(double room) const { return room < target_; }

private:
    // @starter
    // // TODO: add the two constructors.
    //
    // // TODO: finish these three, and mark those that change nothing.
    // int target() { return 0; }
    // bool set_target(int degrees) { return false; }
    // bool is_heating(double room) { return false; }
    //
    // // TODO: put this out of reach.
    // @end
    int target_ = 20;
};
