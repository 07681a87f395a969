#include <iostream>

int main() {
    // @begin point
    int pixel = 3;
    int* p = &pixel;
    std::cout << "p holds " << p << ", and the int there is " << *p << "\n";

    *p = 9;
    std::cout << "pixel is now " << pixel << "\n";
    // @end point
    return 0;
}
