#pragma once

#include <string>
#include <vector>

namespace warpwise {

constexpr const char* default_card = "h200";

/// A GPU for which speed can be estimated. docs/reference/estimates.md has the file's format.
struct CardFile {
    std::string id;       ///< as in "h200"
    std::string name;     ///< as in "NVIDIA H200"
    std::string figures;  ///< as a program is handed them (child/card.h)
};

/// The ids of those that come with Warpwise.
std::vector<std::string> shipped_cards();

/// By such an id, or by the name of a .toml file. It is an Error if there is none, or if it is broken.
CardFile read_card(const std::string& name);

}  // namespace warpwise
