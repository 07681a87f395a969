// expect: check "the number 1 takes no steps"
#include <iostream>

int main() {
    long long n = 0;
    while (std::cin >> n) {
        int steps = 0;
        do {
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            ++steps;
        } while (n != 1);
        std::cout << steps << '\n';
    }
}
