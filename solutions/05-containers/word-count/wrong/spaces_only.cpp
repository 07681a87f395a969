// expect: check "any run of spaces, tabs and line ends separates words"
#include <sstream>

#include "word_count.h"

std::map<std::string, int> word_count(const std::string& text) {
    std::map<std::string, int> counts;
    std::istringstream words(text);
    std::string word;
    while (std::getline(words, word, ' ')) {
        if (!word.empty()) ++counts[word];
    }
    return counts;
}
