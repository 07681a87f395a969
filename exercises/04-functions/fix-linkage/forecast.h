#pragma once

/// Returns the higher of two Fahrenheit readings, in degrees Celsius.
double warmer_in_celsius(double morning, double afternoon);
