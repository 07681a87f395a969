#include "fix_linkage.h"

#include <algorithm>

double to_fahrenheit(double celsius) {
    return celsius * 9.0 / 5.0 + 32.0;
}

double to_celsius(double fahrenheit) {
    return (fahrenheit - 32.0) * 5.0 / 9.0;
}

void record_high(double& high, double reading) {
    high = std::max(high, reading);
}
