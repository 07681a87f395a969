// expect: check "the fill may be left out, and is then a space"
#include "default_arguments.h"

std::string centred(const std::string& text, int width = 12, char fill = ' ') {
    std::string result = text;
    for (bool right = true; static_cast<int>(result.size()) < width; right = !right) {
        result = right ? result + fill : fill + result;
    }
    return result;
}
