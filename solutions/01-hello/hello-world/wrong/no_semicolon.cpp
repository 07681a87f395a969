// expect: compile-error
#include <iostream>

int main() {
    std::cout << "Hello, world!\n"  // <-- here
        return 0;
}
