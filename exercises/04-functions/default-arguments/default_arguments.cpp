#include "default_arguments.h"

std::string centred(const std::string& text, int width, char fill) {
    // TODO: add `fill` on both sides of the text.
    return text;
}
