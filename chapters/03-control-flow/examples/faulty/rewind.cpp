#include <cstddef>
#include <iostream>
#include <string>

int main() {
    // @begin rewind
    const std::string taken = "YYCCCYC";
    for (std::size_t i = taken.size() - 1; i >= 0; --i) {
        std::cout << taken[i];
    }
    // @end rewind
}
