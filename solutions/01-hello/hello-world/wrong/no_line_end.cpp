// expect: check "it ends the line"
#include <iostream>

int main() {
    std::cout << "Hello, world!";
    return 0;
}
