#include <cstddef>
#include <iostream>

// @begin length
std::size_t length(const char* text) {
    const char* end = text;
    while (*end != '\0') ++end;
    return end - text;
}
// @end length

int main() {
    std::cout << length("boat") << "\n";
    return 0;
}
