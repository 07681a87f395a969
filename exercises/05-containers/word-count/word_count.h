#pragma once

#include <map>
#include <string>

/// Returns how many times each word appears in `text`.
/// Words are separated by white space.
std::map<std::string, int> word_count(const std::string& text);
