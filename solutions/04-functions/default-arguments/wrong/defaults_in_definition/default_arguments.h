#pragma once

#include <string>

std::string centred(const std::string& text, int width, char fill);
