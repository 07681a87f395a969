#include <iostream>

int main() {
    // @solution
    std::cout << "Hello, world!\n";
    // @starter
    // // TODO: print the line  Hello, world!
    // @end
    return 0;
}
