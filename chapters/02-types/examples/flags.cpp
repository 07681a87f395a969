#include <iostream>

int main() {
    // @begin flags
    constexpr unsigned flash = 1u << 0;      // 001
    constexpr unsigned mirrored = 1u << 1;   // 010
    constexpr unsigned favourite = 1u << 2;  // 100

    unsigned flags = flash;     // 001
    flags = flags | favourite;  // 101: set
    flags = flags & ~flash;     // 100: clear
    flags = flags ^ mirrored;   // 110: toggle

    const bool is_favourite = (flags & favourite) != 0;
    std::cout << flags << (is_favourite ? ", a favourite\n" : "\n");
    // @end flags
    return 0;
}
