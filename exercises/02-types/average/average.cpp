#include <iostream>

int main() {
    int first = 0;
    int second = 0;
    int third = 0;
    std::cin >> first >> second >> third;

    // TODO: print the mean of the three readings, with two decimal places.
    return 0;
}
