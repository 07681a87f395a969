// expect: check "each piece between separators is reversed on its own"
#include "overloads.h"

int reversed(int number) {
    int result = 0;
    for (; number != 0; number /= 10) result = 10 * result + number % 10;
    return result;
}

std::string reversed(const std::string& text) {
    std::string result;
    for (const char c : text) result = c + result;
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
    return result;
}
