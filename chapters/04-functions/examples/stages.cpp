#include <iostream>

// @begin stages
void print_stages(int minutes) {
    if (minutes <= 60) {
        std::cout << "walk " << minutes << " minutes\n";
        return;
    }
    print_stages(minutes / 2);
    std::cout << "rest\n";
    print_stages(minutes - minutes / 2);
}
// @end stages

int main() {
    print_stages(190);
}
