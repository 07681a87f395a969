#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpwise {

/// Splits at `separator`. A separator at the very end adds no empty piece.
std::vector<std::string_view> split(std::string_view text, char separator);
inline std::vector<std::string_view> lines_of(std::string_view text) { return split(text, '\n'); }
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
std::string_view trim(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// What follows the first `start` in `text`, up to the next `stop` or the end. Empty if there is no `start`.
std::string_view between(std::string_view text, std::string_view start, std::string_view stop);

/// The whole of `text` as a non-negative number.
std::optional<int> to_int(std::string_view text);

/// As in "65,536".
std::string with_commas(uint64_t number);

/// A name or a line as UTF-8. What is not UTF-8 already is read as Latin-1.
std::string to_utf8(std::string_view bytes);

/// UTF-8 that may be damaged or cut short, with U+FFFD for each stray byte.
std::string valid_utf8(std::string_view bytes);

/// Valid UTF-8 with no control characters but tabs and line ends: safe to print on a terminal.
std::string printable(std::string_view bytes);

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Whether the bytes start with one of UTF-16's byte order marks.
bool is_utf16(std::string_view bytes);

/// A text file as editors save it (BOM, CRLF, UTF-16), with plain line ends. Nothing if it is not text.
std::optional<std::string> decode_text(std::string_view bytes);

/// The candidate that `word` is most likely a mistyping of, if any is close.
std::optional<std::string> closest(std::string_view word, const std::vector<std::string>& candidates);

/// An environment variable, or "" if it is not set.
std::string environment(const char* name);

}  // namespace warpwise
