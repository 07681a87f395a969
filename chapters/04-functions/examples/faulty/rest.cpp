#include <iostream>

// @begin rest
void add_rest(int minutes) {
    minutes += 20;
}

int main() {
    int total = 116;
    add_rest(total);
    std::cout << total << " minutes\n";
}
// @end rest
