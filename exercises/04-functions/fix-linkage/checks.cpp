#include <warpwise/checks.h>

#include "fix_linkage.h"
#include "forecast.h"

using namespace warpwise;

namespace {

constexpr Tolerance rounding{.absolute = 1e-4};

/// Never a whole number, and exact in binary.
double random_reading(int low, int high) {
    return random_int(low, high) + 0.25 * random_int(1, 3);
}

}  // namespace

CORRECTNESS_CHECK("Celsius is converted to Fahrenheit", 2) {
    for (const double celsius : {100.0, 37.5, random_reading(-60, -1), random_reading(0, 50)}) {
        given(text("to_fahrenheit(", celsius, ")"));
        expect_close(to_fahrenheit(celsius), celsius * 1.8 + 32, rounding);
    }
}

CORRECTNESS_CHECK("Fahrenheit is converted to Celsius, fractions included", 2) {
    for (const double reading : {212.0, 99.5, random_reading(-60, -1), random_reading(0, 120)}) {
        given(text("to_celsius(", reading, ")"));
        expect_close(to_celsius(reading), (reading - 32) / 1.8, rounding);
    }
}

CORRECTNESS_CHECK("record_high raises the caller's variable, and never lowers it", 2) {
    for (const double before : {18.0, random_reading(-30, -10)}) {
        for (const double reading :
             {before + 3.5, before + 0.125, before, before - 0.125, before - 2.25}) {
            double high = before;
            given(text("record_high(high, ", reading, "), where high = ", high));
            record_high(high, reading);
            expect(reading <= before || high != before,
                   "The caller's variable did not change. Does the function get only a copy?");
            expect_close(high, reading > before ? reading : before, rounding,
                         "high after the call");
        }
    }
}

CORRECTNESS_CHECK("the forecast works with the library", 1) {
    const double cool = random_reading(20, 50);
    const double warm = random_reading(60, 99);
    given(text("warmer_in_celsius(", cool, ", ", warm, ")"));
    expect_close(warmer_in_celsius(cool, warm), (warm - 32) / 1.8, rounding);
}
