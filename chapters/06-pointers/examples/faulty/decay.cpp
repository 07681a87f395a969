#include <cstddef>

// @begin decay
void invert(int pixels[5]) {
    const std::size_t count = sizeof(pixels) / sizeof(int);
    for (std::size_t i = 0; i < count; ++i) pixels[i] = 9 - pixels[i];
}
// @end decay

int main() {
    int strip[5] = {0, 2, 4, 7, 9};
    invert(strip);
    return 0;
}
