#pragma once

double to_fahrenheit(double celsius);
double to_celsius(double fahrenheit);
void record_high(double& high, double reading);
