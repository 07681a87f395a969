#include <array>
#include <cstddef>
#include <iostream>

#include "image.h"

// @begin channels
template <typename T, std::size_t N>
T grey_level(const std::array<T, N>& channels) {
    T sum = 0;
    for (const T& channel : channels) sum += channel;
    return sum / static_cast<T>(N);
}

int main() {
    Image<std::array<int, 3>> photo(2, 4, {200, 120, 40});
    Image<std::array<float, 4>> satellite(2, 4, {0.5f, 0.25f, 0.25f, 1.0f});
    std::cout << grey_level(photo.at(0, 0)) << "\n";
    std::cout << grey_level(satellite.at(1, 3)) << "\n";
}
// @end channels
