#include <cstdint>
#include <iostream>

int main() {
    std::uint32_t flags = 0;
    int bit = 0;
    std::cin >> flags >> bit;

    // @solution
    const std::uint32_t mask = 1u << bit;
    const bool is_on = (flags & mask) != 0;
    std::cout << "bit " << bit << " is " << (is_on ? "on" : "off") << "\n";
    std::cout << "set: " << (flags | mask) << "\n";
    std::cout << "cleared: " << (flags & ~mask) << "\n";
    std::cout << "toggled: " << (flags ^ mask) << "\n";
    // @starter
    // // TODO: say whether the bit is on, then print the flags with that bit set,
    // // cleared and toggled.
    // @end
    return 0;
}
