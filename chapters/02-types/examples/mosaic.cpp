#include <iostream>

int main() {
    constexpr int bytes_per_pixel = 3;

    int width = 0;
    int height = 0;
    std::cin >> width >> height;

    // @begin size
    const long long pixels = static_cast<long long>(width) * height;
    const long long bytes = pixels * bytes_per_pixel;
    std::cout << bytes << " bytes\n";
    // @end size
    return 0;
}
