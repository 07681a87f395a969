// expect: check "an odd fill character goes on the right"
#include "default_arguments.h"

std::string centred(const std::string& text, int width, char fill) {
    std::string side;
    for (int i = 0; i < (width - static_cast<int>(text.size())) / 2; ++i) side += fill;
    return side + text + side;
}
