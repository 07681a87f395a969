#include "picture.h"

int main() {
    // @begin calls
    int strip[5] = {0, 2, 4, 7, 9};
    draw_strip(strip, 5);

    invert(strip + 3, 2);  // the last two pixels only
    draw_strip(strip, 5);

    std::vector<int> ramp = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    invert(ramp.data(), ramp.size());
    draw_strip(ramp.data(), ramp.size());
    // @end calls
    return 0;
}
