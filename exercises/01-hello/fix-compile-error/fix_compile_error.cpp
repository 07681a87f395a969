#include <iostream>

// TODO: mend the three mistakes that stop this program from compiling.
int main() {
    int hours = 0;
    int minutes = 0
    std::cin >> hours >> minutes;

    int total = 60 * hours + minuts;
    cout << "Set the timer to " << total << " minutes.\n";
    return 0;
}
