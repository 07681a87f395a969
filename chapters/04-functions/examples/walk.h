#pragma once

#include <string>

/// The time to walk `km` kilometres at `speed` km/h, and to climb `climb` metres.
// @begin defaults
int walking_minutes(double km, int climb = 0, double speed = 5.0);
// @end defaults

/// Prints a line of the route card.
// @begin overloads
void report(const std::string& label, int minutes);
void report(const std::string& label, double km);
// @end overloads

/// Adds a rest to the caller's total.
inline void add_rest(int& minutes) {
    minutes += 20;
}
