#pragma once

#include <cstddef>
#include <iostream>
#include <string>
#include <vector>

// @begin functions
inline void invert(int* pixels, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) pixels[i] = 9 - pixels[i];
}

inline void draw_strip(const int* pixels, std::size_t count) {
    const std::string shades = " .:-=+*#%@";
    std::cout << '|';
    for (std::size_t i = 0; i < count; ++i) {
        std::cout << shades[pixels[i]] << shades[pixels[i]];  // twice, to look square
    }
    std::cout << "|\n";
}
// @end functions

// @begin picture
struct Picture {
    int rows;
    int columns;
    std::vector<int> pixels;
};

inline Picture make_boat() {
    const std::vector<int> pixels = {
        0, 0, 0, 4, 0, 0, 0,  // row 0
        0, 0, 0, 4, 2, 0, 0,  // row 1
        0, 0, 0, 4, 2, 2, 0,  // row 2
        7, 7, 7, 7, 7, 7, 7,  // row 3, the deck
        0, 9, 9, 9, 9, 9, 0,  // row 4, the hull
    };
    return {5, 7, pixels};
}

inline void draw(const Picture* picture) {
    for (int row = 0; row < picture->rows; ++row) {
        draw_strip(picture->pixels.data() + row * picture->columns, picture->columns);
    }
}
// @end picture
