// expect: check "clearing leaves the bit off, whatever it was"
#include <cstdint>
#include <iostream>

int main() {
    std::uint32_t flags = 0;
    int bit = 0;
    std::cin >> flags >> bit;
    const std::uint32_t mask = 1u << bit;
    std::cout << "bit " << bit << " is " << ((flags & mask) != 0 ? "on" : "off") << "\n";
    std::cout << "set: " << (flags | mask) << "\n";
    std::cout << "cleared: " << (flags - mask) << "\n";
    std::cout << "toggled: " << (flags ^ mask) << "\n";
}
