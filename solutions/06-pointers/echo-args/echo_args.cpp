#include <cstdlib>
#include <iostream>

int main(int argc, char** argv) {
    // @solution
    if (argc < 2) {
        std::cerr << "usage: echo_args ARGUMENT...\n";
        return 1;
    }
    long sum = 0;
    for (int i = 1; i < argc; ++i) {
        char* end = nullptr;
        const long value = std::strtol(argv[i], &end, 10);
        if (end != argv[i] && *end == '\0') {
            std::cout << i << ": number " << value << "\n";
            sum += value;
        } else {
            std::cout << i << ": text [" << argv[i] << "]\n";
        }
    }
    std::cout << "sum: " << sum << "\n";
    // @starter
    // // TODO: with no arguments, complain and return 1.
    // // TODO: print a line for each argument, and then the sum of the numbers.
    // @end
    return 0;
}
