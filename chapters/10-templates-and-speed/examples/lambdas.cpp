#include <iostream>

#include "count_where.h"

int main() {
    // @begin first
    Image<int> photo(2, 4, 100);
    photo.at(0, 1) = 255;
    photo.at(1, 2) = 0;

    const auto is_black = [](int pixel) { return pixel == 0; };
    std::cout << count_where(photo, is_black) << " black\n";
    std::cout << count_where(photo, [](int pixel) { return pixel < 128; }) << " dark\n";
    // @end first
}
