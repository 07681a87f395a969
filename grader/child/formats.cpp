#include "child/formats.h"

#include <algorithm>

namespace warpwise::child {
namespace {

bool is_one_of(char letter, std::string_view letters) { return letters.find(letter) != std::string_view::npos; }

const char* name_of(Passed passed) {
    switch (passed) {
        case Passed::integer: return "a whole number of 4 bytes or fewer";
        case Passed::wide_integer: return "a whole number of 8 bytes";
        case Passed::real: return "a float or a double";
        case Passed::long_real: return "a long double";
        case Passed::pointer: return "a pointer";
        case Passed::object: break;
    }
    return "an object";
}

const char* advice_for(Passed passed) {
    switch (passed) {
        case Passed::integer: return "Print an int with %d and an unsigned with %u, or convert the value with a cast.";
        case Passed::wide_integer:
            return "Print a long long with %lld, and a size_t with %llu after a cast to unsigned long long.";
        case Passed::real: return "Print a float or a double with %f or %g, or convert the value with a cast.";
        case Passed::long_real: return "Print a long double with %Lf.";
        case Passed::pointer:
            return "Print what it points to, as in `*p` or `p[i]`; text with %s; and an address with %p.";
        case Passed::object: break;
    }
    return "Print its members one by one. For a std::string, pass `text.c_str()` to %s.";
}

bool fits(const Conversion& conversion, Passed given, bool on_device) {
    const Passed wanted = conversion.wants();
    if (given == wanted) return true;
    if (conversion.letter == 's') return false;

    const auto is_word = [](Passed passed) { return passed == Passed::wide_integer || passed == Passed::pointer; };
    if (on_device) return is_word(given) && is_word(wanted);
    return (is_word(given) || given == Passed::integer) && (is_word(wanted) || wanted == Passed::integer);
}

}  // namespace

Passed Conversion::wants() const {
    if (is_one_of(letter, "spnS")) return Passed::pointer;
    if (is_one_of(letter, "aAeEfFgG")) return length == "L" ? Passed::long_real : Passed::real;
    return length.empty() || length[0] == 'h' || letter == 'c' ? Passed::integer : Passed::wide_integer;
}

size_t Conversion::scanned_bytes() const {
    if (is_one_of(letter, "s[")) return 0;
    if (letter == 'c' || length == "hh") return 1;
    if (length == "h") return sizeof(short);
    return length.empty() && letter != 'p' ? sizeof(int) : sizeof(long long);
}

std::vector<Conversion> conversions_in(std::string_view format) {
    constexpr auto npos = std::string_view::npos;
    std::vector<Conversion> conversions;
    for (size_t start = 0; (start = format.find('%')) != npos;) {
        const size_t length = format.find_first_not_of("-+ #'0123456789.*", start + 1);
        const size_t letter = format.find_first_not_of("hlLqjzt", length);
        if (letter == npos) break;
        if (format[letter] == '$') return {};

        const std::string_view text = format.substr(start, letter + 1 - start);
        if (is_one_of(format[letter], "diouxXcspnSaAeEfFgGbB["))
            conversions.push_back({text, format.substr(length, letter - length), format[letter],
                                   static_cast<int>(std::count(text.begin(), text.end(), '*'))});
        format.remove_prefix(letter + 1);
    }
    return conversions;
}

std::optional<Mismatch> find_mismatch(std::string_view format, std::string_view arguments, bool on_device) {
    size_t next = 0;
    for (const Conversion& conversion : conversions_in(format)) {
        const std::string opening = "The `" + std::string(conversion.text) + "` in this format ";
        next += conversion.starred_sizes;
        if (next >= arguments.size())
            return Mismatch{opening + "has no value to print.", "Give one value for each % in the format, in order."};

        const auto given = static_cast<Passed>(arguments[next++]);
        if (fits(conversion, given, on_device)) continue;
        return Mismatch{opening + "needs " + (conversion.letter == 's' ? "text" : name_of(conversion.wants())) +
                            ", but value " + std::to_string(next) + " is " + name_of(given) + ".",
                        std::string("printf believes its format, and converts nothing. ") + advice_for(given)};
    }
    return std::nullopt;
}

}  // namespace warpwise::child
