#include <cmath>
#include <iostream>

// @begin minutes
int walking_minutes(double km, int climb) {
    const double minutes = 12.0 * km + climb / 10.0;
    return static_cast<int>(std::round(minutes));
}

int main() {
    const int up = walking_minutes(4.5, 620);
    const int down = walking_minutes(6.0, 0);
    std::cout << up << " minutes up, " << down << " down\n";
}
// @end minutes
