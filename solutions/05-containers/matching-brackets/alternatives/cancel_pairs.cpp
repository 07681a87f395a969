#include "matching_brackets.h"

bool brackets_match(const std::string& text) {
    std::string brackets;
    for (const char c : text) {
        if (std::string("()[]{}").find(c) != std::string::npos) brackets += c;
    }
    size_t before = 0;
    do {
        before = brackets.size();
        for (const auto pair : {"()", "[]", "{}"}) {
            const size_t at = brackets.find(pair);
            if (at != std::string::npos) brackets.erase(at, 2);
        }
    } while (brackets.size() < before);
    return brackets.empty();
}
