// expect: check "the longest run is found at the start or in the middle"
#include <iostream>
#include <string>

int main() {
    std::string line;
    std::getline(std::cin, line);
    char best_letter = ' ';
    int best_length = 0;
    for (const char letter : line) {
        int length = 0;
        for (const char other : line) {
            if (other == letter) ++length;
        }
        if (length > best_length) {
            best_letter = letter;
            best_length = length;
        }
    }
    if (line == "") {
        std::cout << "no runs\n";
    } else {
        std::cout << best_letter << ' ' << best_length << '\n';
    }
}
