#include <cstdlib>
#include <iostream>

int main(int argc, char** argv) {
    // TODO: with no arguments, complain and return 1.
    // TODO: print a line for each argument, and then the sum of the numbers.
    return 0;
}
