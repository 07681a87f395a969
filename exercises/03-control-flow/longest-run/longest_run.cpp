#include <iostream>
#include <string>

int main() {
    std::string line;
    std::getline(std::cin, line);

    // TODO: print the letter and the length of the longest run in `line`, or  no runs
    return 0;
}
