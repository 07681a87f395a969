// expect: check "it prints the greeting"
#include <iostream>

int main() {
    std::cout << "Hello World!\n";
    return 0;
}
