#include "walk.h"

#include <cmath>
#include <iostream>

int walking_minutes(double km, int climb, double speed) {
    const double minutes = 60.0 * km / speed + climb / 10.0;
    return static_cast<int>(std::round(minutes));
}

// @begin overloads
// @begin time
void report(const std::string& label, int minutes) {
    std::cout << label << ": " << minutes / 60 << " h " << minutes % 60 << " min\n";
}
// @end time

void report(const std::string& label, double km) {
    std::cout << label << ": " << km << " km\n";
}
// @end overloads
