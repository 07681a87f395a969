// expect: check "Fahrenheit is converted to Celsius, fractions included"
#pragma once

inline double to_fahrenheit(double celsius) {
    return celsius * 9.0 / 5.0 + 32.0;
}

double to_celsius(int fahrenheit);
void record_high(double& high, double reading);
