#pragma once

#include <string>

/// Returns whether every (, [ and { in `text` is closed by its own kind, in the
/// right order, with no closing bracket left over. Other characters are ignored.
bool brackets_match(const std::string& text);
