#include <iostream>

int main() {
    // @begin walk
    int strip[5] = {0, 2, 4, 7, 9};
    int* first = &strip[0];
    int* end = first + 5;

    for (int* p = first; p != end; ++p) {
        std::cout << "element " << p - first << " at " << p << " is " << *p << "\n";
    }
    // @end walk
    return 0;
}
