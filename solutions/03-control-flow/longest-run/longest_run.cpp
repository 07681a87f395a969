#include <iostream>
#include <string>

int main() {
    std::string line;
    std::getline(std::cin, line);

    // @solution
    char previous = ' ';
    int length = 0;
    char best_letter = ' ';
    int best_length = 0;
    for (const char letter : line) {
        length = letter == previous ? length + 1 : 1;
        previous = letter;
        if (length > best_length) {
            best_letter = letter;
            best_length = length;
        }
    }

    if (best_length == 0) {
        std::cout << "no runs\n";
    } else {
        std::cout << best_letter << ' ' << best_length << '\n';
    }
    // @starter
    // // TODO: print the longest run's letter and length, or "no runs".
    // @end
    return 0;
}
