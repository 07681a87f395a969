#include <iostream>

int main() {
    // @begin size
    constexpr int bytes_per_pixel = 3;

    int width = 0;
    int height = 0;
    std::cin >> width >> height;

    const int bytes = width * height * bytes_per_pixel;
    std::cout << bytes << " bytes\n";
    // @end size
    return 0;
}
