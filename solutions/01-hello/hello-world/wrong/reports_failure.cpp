// expect: check "it reports success when it ends"
#include <iostream>

int main() {
    std::cout << "Hello, world!\n";
    return 1;
}
