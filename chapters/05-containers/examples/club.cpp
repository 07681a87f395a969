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
    std::cout << '\n';
    std::cout << (club.contains("Dev") ? "Dev pays less\n" : "Dev pays in full\n");
    // @end club
}
