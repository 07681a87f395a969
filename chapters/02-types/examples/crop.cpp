#include <iostream>

int main() {
    // @begin crop
    unsigned width = 100;
    const unsigned margin = 60;
    width -= 2 * margin;
    std::cout << width << " pixels are left\n";
    // @end crop
    return 0;
}
