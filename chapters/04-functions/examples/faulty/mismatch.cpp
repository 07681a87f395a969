#include <iostream>

// @begin mismatch
void add_lunch(int& minutes);

int main() {
    int total = 116;
    add_lunch(total);
    std::cout << total << " minutes\n";
}

void add_lunch(int minutes) {
    minutes += 45;
}
// @end mismatch
