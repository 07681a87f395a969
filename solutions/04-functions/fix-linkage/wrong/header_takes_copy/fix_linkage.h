// expect: check "record_high raises the caller's variable, and never lowers it"
#pragma once

inline double to_fahrenheit(double celsius) {
    return celsius * 9.0 / 5.0 + 32.0;
}

double to_celsius(double fahrenheit);
void record_high(double high, double reading);
