#include <cstdint>
#include <iostream>

int main() {
    std::uint32_t flags = 0;
    int bit = 0;
    std::cin >> flags >> bit;

    // TODO: say whether the bit is on, then print the flags with that bit set,
    // cleared and toggled.
    return 0;
}
