#include <iostream>
#include <map>
#include <sstream>
#include <string>

int main() {
    // @begin tally
    const std::string till_roll = "tea 2  popcorn 1\n tea 3\tices 4\n";
    std::istringstream entries(till_roll);

    std::map<std::string, int> sold;
    std::string item;
    int quantity = 0;
    while (entries >> item >> quantity) {
        sold[item] += quantity;
    }

    for (const auto& [name, total] : sold) {
        std::cout << name << ": " << total << '\n';
    }
    // @end tally
}
