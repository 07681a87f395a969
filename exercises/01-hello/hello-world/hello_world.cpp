#include <iostream>

int main() {
    // TODO: print the line  Hello, world!
    return 0;
}
