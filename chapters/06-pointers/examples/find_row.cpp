#include "picture.h"

// @begin find
bool find_row(Picture* picture, int row, int** start) {
    if (row < 0 || row >= picture->rows) return false;
    *start = picture->pixels.data() + row * picture->columns;
    return true;
}

int main() {
    Picture boat = make_boat();
    int* hull = nullptr;
    if (find_row(&boat, 4, &hull)) draw_strip(hull, boat.columns);
    return 0;
}
// @end find
