#include <cstdlib>

#include "picture.h"

// @begin main
int main(int argc, char** argv) {
    if (argc < 2) {
        std::cerr << "usage: " << argv[0] << " ROW...\n";
        return 1;
    }
    Picture boat = make_boat();
    for (int i = 1; i < argc; ++i) {
        char* end = nullptr;
        const long row = std::strtol(argv[i], &end, 10);
        const bool is_number = end != argv[i] && *end == '\0';
        if (!is_number || row < 0 || row >= boat.rows) {
            std::cerr << "not a row: " << argv[i] << "\n";
            return 1;
        }
        invert(boat.pixels.data() + row * boat.columns, boat.columns);
    }
    draw(&boat);
    return 0;
}
// @end main
