#include "word_count.h"

std::map<std::string, int> word_count(const std::string& text) {
    std::map<std::string, int> counts;
    std::string word;
    for (const char c : text + " ") {
        if (c != ' ' && c != '\t' && c != '\n') {
            word += c;
        } else if (!word.empty()) {
            counts[word] += 1;
            word = "";
        }
    }
    return counts;
}
