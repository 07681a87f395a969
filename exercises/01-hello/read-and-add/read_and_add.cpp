#include <iostream>

int main() {
    // TODO: read two whole numbers, and print a line such as  3 + 4 = 7
    return 0;
}
