#include "overloads.h"

// @solution
int reversed(int number) {
    int result = 0;
    while (number != 0) {
        result = 10 * result + number % 10;
        number /= 10;
    }
    return result;
}

std::string reversed(const std::string& text) {
    std::string result;
    for (std::size_t i = text.size(); i > 0; --i) {
        result += text[i - 1];
    }
    return result;
}

std::string reversed(const std::string& text, char separator) {
    std::string result;
    std::string piece;
    for (const char c : text) {
        if (c == separator) {
            result += reversed(piece) + separator;
            piece = "";
        } else {
            piece += c;
        }
    }
    return result + reversed(piece);
}
// @starter
// // TODO: define the three functions that overloads.h declares.
// @end
