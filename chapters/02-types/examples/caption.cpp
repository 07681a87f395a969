#include <cstddef>
#include <iostream>
#include <string>

int main() {
    std::string title;
    std::getline(std::cin, title);

    const std::string file = title + ".png";
    const std::size_t length = file.size();
    const char initial = file[0];

    std::cout << file << " has " << length << " characters\n";
    std::cout << initial << " has the code " << static_cast<int>(initial) << "\n";
    std::cout << (title == "Untitled" ? "It needs a better name\n" : "A good name\n");
    return 0;
}
