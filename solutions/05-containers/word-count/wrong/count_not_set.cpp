// expect: uninitialized-read
#include <sstream>

#include "word_count.h"

std::map<std::string, int> word_count(const std::string& text) {
    std::map<std::string, int> counts;
    std::istringstream words(text);
    std::string word;
    while (words >> word) {
        int seen;
        if (counts.contains(word)) seen = counts[word];
        counts[word] = seen + 1;  // <-- here
    }
    return counts;
}
