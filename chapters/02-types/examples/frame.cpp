#include <iostream>

int main() {
    int width = 0;
    int height = 0;
    std::cin >> width >> height;

    // @begin frame
    const bool is_wide = width > height;
    const bool fits = width <= 3840 && height <= 2160;
    const int longest = is_wide ? width : height;

    std::cout << "wide: " << is_wide << ", longest side: " << longest << "\n";
    std::cout << (fits ? "It fits" : "It does not fit") << " on a 4K screen\n";
    // @end frame
    return 0;
}
