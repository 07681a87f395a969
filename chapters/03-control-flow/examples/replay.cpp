#include <iostream>
#include <string>

int main() {
    // @begin count
    const std::string taken = "YYCCCYC";
    int yours = 0;
    for (const char who : taken) {
        if (who == 'Y') {
            ++yours;
        }
    }
    std::cout << "You took " << yours << " of " << taken.size() << ".\n";
    // @end count

    // @begin advice
    const int matches = 13;
    for (const auto take : {1, 2, 3}) {
        const auto wins = (matches - take) % 4 == 0;
        std::cout << "Taking " << take << (wins ? " wins.\n" : " loses.\n");
    }
    // @end advice
}
