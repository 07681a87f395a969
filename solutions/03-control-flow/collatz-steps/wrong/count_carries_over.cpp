// expect: check "each number of the input gets its own count"
#include <iostream>

int main() {
    long long n = 0;
    int steps = 0;
    while (std::cin >> n) {
        while (n != 1) {
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            ++steps;
        }
        std::cout << steps << '\n';
    }
}
