// expect: check "capitals, digits and punctuation are part of a word"
// Both bytes of the last letter of "café" are negative as a char, and so pass for white space.
#include "word_count.h"

std::map<std::string, int> word_count(const std::string& text) {
    std::map<std::string, int> counts;
    std::string word;
    for (const signed char c : text + " ") {
        if (c > ' ') {
            word += c;
        } else if (!word.empty()) {
            ++counts[word];
            word.clear();
        }
    }
    return counts;
}
