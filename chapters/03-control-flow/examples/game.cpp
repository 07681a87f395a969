#include <iostream>

// @begin level
enum class Level { timid, greedy, perfect };
// @end level

int main() {
    // @begin menu
    char choice = ' ';
    std::cin >> choice;

    Level level = Level::perfect;
    switch (choice) {
        case 't':
        case 'T': level = Level::timid; break;
        case 'g':
        case 'G': level = Level::greedy; break;
        default: std::cout << "I shall play to win.\n"; break;
    }
    // @end menu

    // @begin play
    int matches = 13;
    while (matches > 0) {
        // @begin ask
        int take = 0;
        do {
            std::cout << matches << " left. How many?\n";
            if (!(std::cin >> take)) {
                std::cout << "You gave up.\n";
                return 0;
            }
        } while (take < 1 || take > 3 || take > matches);
        // @end ask

        matches -= take;
        if (matches == 0) {
            std::cout << "You take " << take << " and win.\n";
            break;
        }

        // @begin reply
        int reply = 0;
        switch (level) {
            case Level::timid: reply = 1; break;
            case Level::greedy: reply = matches < 3 ? matches : 3; break;
            case Level::perfect: reply = matches % 4 == 0 ? 1 : matches % 4; break;
        }
        // @end reply
        matches -= reply;
        std::cout << "You take " << take << ", and I take " << reply;
        std::cout << (matches == 0 ? " and win.\n" : ".\n");
    }
    // @end play
}
