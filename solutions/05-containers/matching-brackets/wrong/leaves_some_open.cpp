// expect: check "a bracket that is never closed does not match"
#include <stack>

#include "matching_brackets.h"

bool brackets_match(const std::string& text) {
    std::stack<char> awaited;
    for (const char c : text) {
        if (c == '(') awaited.push(')');
        if (c == '[') awaited.push(']');
        if (c == '{') awaited.push('}');
        if (c == ')' || c == ']' || c == '}') {
            if (awaited.empty() || awaited.top() != c) return false;
            awaited.pop();
        }
    }
    return true;
}
