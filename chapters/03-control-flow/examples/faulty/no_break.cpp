#include <iostream>

enum class Level { timid, greedy, perfect };

int main() {
    const Level level = Level::timid;
    const int matches = 10;
    int reply = 0;
    // @begin reply
    switch (level) {
        case Level::timid: reply = 1;
        case Level::greedy: reply = matches < 3 ? matches : 3; break;
        case Level::perfect: reply = matches % 4 == 0 ? 1 : matches % 4; break;
    }
    // @end reply
    std::cout << "I take " << reply << ".\n";
}
