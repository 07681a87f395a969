#pragma once

#include <algorithm>

/// A heating control whose target is always from 5 to 30 degrees.
class Thermostat {
public:
    // TODO: add the two constructors.

    // TODO: finish these three, and mark those that change nothing.
    int target() { return 0; }
    bool set_target(int degrees) { return false; }
    bool is_heating(double room) { return false; }

    // TODO: put this out of reach.
    int target_ = 20;
};
