#include "picture.h"

int main() {
    // @begin boat
    Picture boat = make_boat();
    boat.pixels[0 * boat.columns + 6] = 6;  // a star at row 0, column 6
    boat.pixels[1 * boat.columns + 1] = 6;  // and one at row 1, column 1
    draw(&boat);
    // @end boat
    return 0;
}
