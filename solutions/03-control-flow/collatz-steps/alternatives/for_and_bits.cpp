#include <cstdint>
#include <iostream>

int main() {
    for (int start = 0; std::cin >> start;) {
        int steps = 0;
        for (std::uint64_t n = start; n > 1; n >>= 1) {
            if (n & 1) {
                n += 2 * n + 1;
                ++steps;
            }
            ++steps;
        }
        std::cout << steps << '\n';
    }
}
