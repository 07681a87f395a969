// expect: check "a run that reaches the end of the line counts"
#include <iostream>
#include <string>

int main() {
    std::string line;
    std::getline(std::cin, line);
    char previous = ' ';
    int length = 0;
    char best_letter = ' ';
    int best_length = 0;
    for (const char letter : line) {
        if (letter != previous) {
            if (length > best_length) {
                best_letter = previous;
                best_length = length;
            }
            length = 0;
        }
        ++length;
        previous = letter;
    }
    if (line == "") {
        std::cout << "no runs\n";
    } else {
        std::cout << best_letter << ' ' << best_length << '\n';
    }
}
