#include <iostream>

#include "count_where.h"

int main() {
    Image<int> photo(2, 4, 100);
    photo.at(0, 1) = 255;
    photo.at(1, 2) = 0;

    // @begin captures
    int limit = 230;
    const auto with_copy = [limit](int pixel) { return pixel > limit; };
    const auto with_reference = [&limit](int pixel) { return pixel > limit; };
    limit = 50;
    std::cout << "with a copy: " << count_where(photo, with_copy) << "\n";
    std::cout << "with a reference: " << count_where(photo, with_reference) << "\n";

    int calls = 0;
    count_where(photo, [&calls](int pixel) {
        ++calls;
        return pixel == 0;
    });
    std::cout << "calls: " << calls << "\n";
    // @end captures
}
