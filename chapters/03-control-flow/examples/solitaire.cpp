#include <iostream>

int main() {
    // @begin loop
    int matches = 13;
    int take = 0;
    while (std::cin >> take) {
        if (take < 1 || take > 3 || take > matches) {
            std::cout << "You cannot take " << take << ".\n";
            continue;
        }
        matches -= take;
        if (matches == 0) {
            break;
        }
        std::cout << matches << " left\n";
    }
    std::cout << (matches == 0 ? "All gone.\n" : "You gave up.\n");
    // @end loop
}
