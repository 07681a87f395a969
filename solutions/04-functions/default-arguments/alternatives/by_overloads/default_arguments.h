#pragma once

#include <string>

std::string centred(std::string text, int width, char fill);
std::string centred(const std::string& text, int width);

inline std::string centred(const std::string& text) {
    return centred(text, 12);
}
