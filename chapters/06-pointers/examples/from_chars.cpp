#include <charconv>
#include <cstring>
#include <iostream>

// @begin parse
bool parse(const char* text, int* number) {
    const char* end = text + std::strlen(text);
    const auto [stop, error] = std::from_chars(text, end, *number);
    return error == std::errc() && stop == end;
}
// @end parse

int main() {
    int row = 0;
    if (parse("3", &row)) std::cout << "row " << row << "\n";
    return 0;
}
