#include "../clip.h"

// @begin main
int main() {
    Clip a("chime", 3);
    Clip b = a;
    b[0] = 0.5f;
    std::cout << "a[0] is " << a[0] << '\n';
}
// @end main
