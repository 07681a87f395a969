#include "default_arguments.h"

std::string centred(std::string text, int width, char fill) {
    for (bool right = true; static_cast<int>(text.size()) < width; right = !right) {
        text = right ? text + fill : fill + text;
    }
    return text;
}

std::string centred(const std::string& text, int width) {
    return centred(text, width, ' ');
}
