#include "matching_brackets.h"

#include <stack>

bool brackets_match(const std::string& text) {
    // TODO: go through `text`, keeping track of the brackets that are still open.
    return false;
}
