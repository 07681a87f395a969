#include <iostream>
#include <set>
#include <string>

int main() {
    // @begin club
    std::set<std::string> club = {"Cleo", "Ana"};
    club.insert("Ben");
    club.insert("Ana");
    std::cout << club.size() << " in the club:";
    for (const std::string& name : club) {
        std::cout << ' ' << name;
    }
    std::cout << (club.contains("Dev") ? "\nDev gets a discount\n" : "\nDev pays in full\n");
    // @end club
}
