#include "word_count.h"

#include <sstream>

std::map<std::string, int> word_count(const std::string& text) {
    std::map<std::string, int> counts;
    // TODO: go through the words of `text`, and count each one in `counts`.
    return counts;
}
