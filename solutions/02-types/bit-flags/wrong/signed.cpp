// expect: check "all four lines are right, from no bits on to all 32"
#include <iostream>

int main() {
    int flags = 0;
    int bit = 0;
    std::cin >> flags >> bit;
    const int mask = 1 << bit;
    std::cout << "bit " << bit << " is " << ((flags & mask) != 0 ? "on" : "off") << "\n";
    std::cout << "set: " << (flags | mask) << "\n";
    std::cout << "cleared: " << (flags & ~mask) << "\n";
    std::cout << "toggled: " << (flags ^ mask) << "\n";
}
