#include <iostream>

int main() {
    // @solution
    long long n = 0;
    while (std::cin >> n) {
        int steps = 0;
        while (n != 1) {
            if (n % 2 == 0) {
                n /= 2;
            } else {
                n = 3 * n + 1;
            }
            ++steps;
        }
        std::cout << steps << '\n';
    }
    // @starter
    // // TODO: for each number of the input, print how many steps take it to 1.
    // @end
    return 0;
}
