#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The formats of printf and scanf.
namespace warpwise::child {

/// What a value becomes as an argument of printf. The letters are those of child/include/warpwise/format.h.
enum class Passed : char {
    integer = 'i',
    wide_integer = 'l',
    real = 'f',
    long_real = 'L',
    pointer = 'p',
    object = 'o'
};

struct Conversion {
    std::string_view text;    ///< as in "%5.2lf"
    std::string_view length;  ///< as in "l"
    char letter = 0;
    int starred_sizes = 0;  ///< a width or precision that is an argument of its own

    /// What printf takes for it.
    Passed wants() const;

    /// What scanf stores for it, unless that is text.
    size_t scanned_bytes() const;
};

/// None for a format that numbers its arguments.
std::vector<Conversion> conversions_in(std::string_view format);

struct Mismatch {
    std::string message;
    std::string advice;
};

/// The first argument that its conversion does not fit. On the host, where every integer and pointer travels in a
/// register of its own, their sizes may differ with no harm; a GPU packs them.
std::optional<Mismatch> find_mismatch(std::string_view format, std::string_view arguments, bool on_device);

}  // namespace warpwise::child
