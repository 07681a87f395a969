#include <iostream>
#include <string>

int main() {
    std::string line;
    if (!(std::cin >> line)) {
        std::cout << "no runs\n";
        return 0;
    }
    std::size_t best_start = 0;
    std::size_t best_length = 0;
    std::size_t start = 0;
    while (start < line.size()) {
        auto end = start;
        do {
            ++end;
        } while (end < line.size() && line[end] == line[start]);
        if (end - start > best_length) {
            best_start = start;
            best_length = end - start;
        }
        start = end;
    }
    std::cout << line[best_start] << ' ' << best_length << '\n';
}
