// expect: check "values on the way may be too large for 32 bits"
#include <iostream>

int main() {
    int n = 0;
    while (std::cin >> n) {
        int steps = 0;
        while (n != 1) {
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            ++steps;
        }
        std::cout << steps << '\n';
    }
}
