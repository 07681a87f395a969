#include <iostream>

int main() {
    // @begin tiles
    const int width = 4000;
    constexpr int tile = 256;
    std::cout << width / tile << " whole tiles, " << width % tile << " pixels over\n";
    std::cout << (width + tile - 1) / tile << " tiles to cover it\n";
    // @end tiles
    return 0;
}
