#include <cstddef>

void invert(int* pixels, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) pixels[i] = 9 - pixels[i];
}

int main() {
    // @begin call
    int strip[5] = {0, 2, 4, 7, 9};
    invert(strip + 3, 5);  // only two pixels are left
    // @end call
    return 0;
}
