#include "matching_brackets.h"

#include <stack>

// @solution
bool is_pair(char opener, char closer) {
    return (opener == '(' && closer == ')') || (opener == '[' && closer == ']') ||
           (opener == '{' && closer == '}');
}

// @end
bool brackets_match(const std::string& text) {
    // @solution
    std::stack<char> open;
    for (const char c : text) {
        if (c == '(' || c == '[' || c == '{') {
            open.push(c);
        } else if (c == ')' || c == ']' || c == '}') {
            if (open.empty() || !is_pair(open.top(), c)) return false;
            open.pop();
        }
    }
    return open.empty();
    // @starter
    // // TODO: go through `text`, keeping track of the brackets that are still open.
    // return false;
    // @end
}
