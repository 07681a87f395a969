#pragma once

#include <string>

/// Returns `text` with `fill` added on both sides, to make it `width` characters long.
// @solution
std::string centred(const std::string& text, int width = 12, char fill = ' ');
// @starter
// // TODO: let callers leave out `fill` (a space), or both `width` (12) and `fill`.
// std::string centred(const std::string& text, int width, char fill);
// @end
