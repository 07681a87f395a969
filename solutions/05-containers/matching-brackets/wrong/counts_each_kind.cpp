// expect: check "the bracket opened last must be closed first"
#include "matching_brackets.h"

bool balanced(const std::string& text, char opener, char closer) {
    int depth = 0;
    for (const char c : text) {
        if (c == opener) ++depth;
        if (c == closer) --depth;
        if (depth < 0) return false;
    }
    return depth == 0;
}

bool brackets_match(const std::string& text) {
    return balanced(text, '(', ')') && balanced(text, '[', ']') && balanced(text, '{', '}');
}
