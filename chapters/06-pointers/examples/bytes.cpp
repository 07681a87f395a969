#include <cstring>

#include "picture.h"

// @begin copy
void copy_bytes(void* destination, const void* source, std::size_t bytes) {
    unsigned char* to = static_cast<unsigned char*>(destination);
    const unsigned char* from = static_cast<const unsigned char*>(source);
    for (std::size_t i = 0; i < bytes; ++i) to[i] = from[i];
}
// @end copy

int main() {
    // @begin calls
    const Picture boat = make_boat();
    const int* deck = boat.pixels.data() + 3 * boat.columns;
    int copy[7] = {};

    std::memcpy(copy, deck, 7);  // wrong: 7 bytes
    draw_strip(copy, 7);

    std::memcpy(copy, deck, 7 * sizeof(int));
    draw_strip(copy, 7);
    // @end calls

    int own[7] = {};
    copy_bytes(own, deck, sizeof(own));
    return own[6] == deck[6] ? 0 : 1;
}
