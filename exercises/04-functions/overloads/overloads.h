#pragma once

#include <string>

/// Returns `number` with its decimal digits in the opposite order, and the same sign.
int reversed(int number);

/// Returns `text` with its characters in the opposite order.
std::string reversed(const std::string& text);

/// Returns `text` with each piece between separators reversed.
/// The separators stay where they are.
std::string reversed(const std::string& text, char separator);
