#include <iostream>

int Main() {
    std::cout << "Pancakes for breakfast!\n";
    return 0;
}
