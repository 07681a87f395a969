// expect: check "each word is counted as often as it appears"
#include <cctype>

#include "word_count.h"

std::map<std::string, int> word_count(const std::string& text) {
    std::map<std::string, int> counts;
    std::string word;
    for (const char c : text) {
        if (!std::isspace(c)) {
            word += c;
        } else if (!word.empty()) {
            ++counts[word];
            word.clear();
        }
    }
    return counts;
}
