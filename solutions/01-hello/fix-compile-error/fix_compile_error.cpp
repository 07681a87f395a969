#include <iostream>

// @starter
// // TODO: mend the three mistakes that stop this program from compiling.
// @end
int main() {
    // @solution
    int hours = 0;
    int minutes = 0;
    std::cin >> hours >> minutes;

    int total = 60 * hours + minutes;
    std::cout << "Set the timer to " << total << " minutes.\n";
    // @starter
    // int hours = 0;
    // int minutes = 0
    // std::cin >> hours >> minutes;
    //
    // int total = 60 * hours + minuts;
    // cout << "Set the timer to " << total << " minutes.\n";
    // @end
    return 0;
}
