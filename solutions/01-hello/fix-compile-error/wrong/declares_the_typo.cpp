// expect: check "the remaining minutes are added"
#include <iostream>

int main() {
    int hours = 0;
    int minutes = 0;
    int minuts = 0;
    std::cin >> hours >> minutes;

    int total = 60 * hours + minuts;
    std::cout << "Set the timer to " << total << " minutes.\n";
    return 0;
}
