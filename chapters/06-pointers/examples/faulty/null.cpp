#include <iostream>

int main() {
    // @begin null
    int* selected = nullptr;
    *selected = 9;
    // @end null
    std::cout << "painted\n";
    return 0;
}
