// expect: check "whole hours are turned into minutes"
#include <iostream>

int main() {
    int hours = 0;
    int minutes = 0;

    int total = 60 * hours + minutes;
    std::cout << "Set the timer to " << total << " minutes.\n";
    return 0;
}
