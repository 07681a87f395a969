#include "default_arguments.h"

std::string centred(const std::string& text, int width, char fill) {
    // @solution
    const int spare = width - static_cast<int>(text.size());
    std::string result;
    for (int i = 0; i < spare / 2; ++i) {
        result += fill;
    }
    result += text;
    while (static_cast<int>(result.size()) < width) {
        result += fill;
    }
    return result;
    // @starter
    // // TODO: add `fill` on both sides of the text.
    // return text;
    // @end
}
