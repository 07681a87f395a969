#pragma once

#include <string>

/// What the class's pages have in common.
namespace warpwise {

/// Printable text that means nothing more in HTML.
std::string escaped(const std::string& text);

/// A whole page, under that heading, with the style inside it.
std::string page_of(const std::string& title, const std::string& body);

}  // namespace warpwise
