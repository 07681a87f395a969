#include "fix_linkage.h"

// @solution
double to_celsius(double fahrenheit) {
    return (fahrenheit - 32.0) * 5.0 / 9.0;
}

void record_high(double& high, double reading) {
    if (reading > high) {
        high = reading;
    }
}
// @starter
// // TODO: make the program link, and keep the promises in the header's comments.
//
// double to_celsius(int fahrenheit) {
//     return (fahrenheit - 32.0) * 5.0 / 9.0;
// }
//
// void record_high(double high, double reading) {
//     if (reading > high) {
//         high = reading;
//     }
// }
// @end
