#include <iostream>

int main() {
    // TODO: for each number of the input, print how many steps take it to 1.
    return 0;
}
