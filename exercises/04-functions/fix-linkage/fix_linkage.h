#pragma once

// TODO: this file and fix_linkage.cpp hold three mistakes between them.

/// Converts degrees Celsius to degrees Fahrenheit.
double to_fahrenheit(double celsius) {
    return celsius * 9.0 / 5.0 + 32.0;
}

/// Converts degrees Fahrenheit to degrees Celsius, keeping any fraction of a degree.
double to_celsius(double fahrenheit);

/// Raises the caller's `high` to `reading`, if that is higher.
void record_high(double& high, double reading);
