#include <utility>

#include "overloads.h"

void flip(std::string& text, int first, int last) {
    if (first >= last) return;
    std::swap(text[first], text[last]);
    flip(text, first + 1, last - 1);
}

int reversed(const int number) {
    if (number < 0) return -reversed(-number);
    return std::stoi(reversed(std::to_string(number)));
}

std::string reversed(const std::string& text) {
    std::string result = text;
    flip(result, 0, static_cast<int>(text.size()) - 1);
    return result;
}

std::string reversed(const std::string& text, char separator) {
    std::string result = text;
    const int size = static_cast<int>(text.size());
    int first = 0;
    for (int i = 0; i <= size; ++i) {
        if (i < size && text[i] != separator) continue;
        flip(result, first, i - 1);
        first = i + 1;
    }
    return result;
}
