#include <cstdint>
#include <iostream>

int main() {
    // @begin channels
    const std::uint32_t orange = 0xFF9A1F;
    const std::uint32_t red = (orange >> 16) & 0xFF;
    const std::uint32_t green = (orange >> 8) & 0xFF;
    const std::uint32_t blue = orange & 0xFF;
    std::cout << red << " " << green << " " << blue << "\n";
    // @end channels
    return 0;
}
