// expect: compile-error
#include <iostream>

int main() {
    int hours = 0;
    int minutes = 0;
    std::cin >> hours >> minutes;

    int total = 60 * hours + minutes;
    std::Cout << "Set the timer to " << total << " minutes.\n";  // <-- here
    return 0;
}
