#include "forecast.h"

#include "fix_linkage.h"

double warmer_in_celsius(double morning, double afternoon) {
    double high = morning;
    record_high(high, afternoon);
    return to_celsius(high);
}
