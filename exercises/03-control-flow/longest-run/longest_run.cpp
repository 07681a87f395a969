#include <iostream>
#include <string>

int main() {
    std::string line;
    std::getline(std::cin, line);

    // TODO: print the longest run's letter and length, or "no runs".
    return 0;
}
