#include "walk.h"

int main() {
    // @begin calls
    int total = walking_minutes(4.5, 620);
    add_rest(total);
    total += walking_minutes(6.0);
    report("Distance", 4.5 + 6.0);
    report("Time", total);
    report("Down with children", walking_minutes(6.0, 0, 3.0));
    // @end calls
}
