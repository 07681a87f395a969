// expect: check "an empty argument and a lone minus sign are text"
#include <cstdlib>
#include <iostream>

int main(int argc, char** argv) {
    if (argc < 2) {
        std::cerr << "usage: echo_args ARGUMENT...\n";
        return 1;
    }
    long sum = 0;
    for (int i = 1; i < argc; ++i) {
        char* end = nullptr;
        const long value = std::strtol(argv[i], &end, 10);
        if (*end == '\0') {
            std::cout << i << ": number " << value << "\n";
            sum += value;
        } else {
            std::cout << i << ": text [" << argv[i] << "]\n";
        }
    }
    std::cout << "sum: " << sum << "\n";
    return 0;
}
