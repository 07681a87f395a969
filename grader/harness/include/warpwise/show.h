#pragma once

#include <string>
#include <string_view>
#include <type_traits>

/// @file
/// Values as text, for messages.

namespace warpwise {

/// Text in quotation marks, with line ends and tabs made visible. Long text is cut short.
std::string quoted(std::string_view text);

/// A number, with at most this many significant digits.
std::string digits(double number, int significant = 3);

/// A value much as it would be written in C++: numbers, strings, pairs, optionals and containers of them. A type of
/// your own needs a function `std::string to_text(const T&)` beside it.
template <class T>
std::string show(const T& value) {
    constexpr int most_items = 24;
    if constexpr (requires { to_text(value); }) {
        return to_text(value);
    } else if constexpr (std::is_same_v<T, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char>) {
        const std::string inside = quoted({&value, 1});
        return "'" + inside.substr(1, inside.size() - 2) + "'";
    } else if constexpr (std::is_floating_point_v<T>) {
        return digits(static_cast<double>(value), std::is_same_v<T, float> ? 7 : 15);
    } else if constexpr (std::is_integral_v<T>) {
        return std::to_string(value);
    } else if constexpr (std::is_enum_v<T>) {
        return std::to_string(static_cast<long long>(value));
    } else if constexpr (std::is_null_pointer_v<T>) {
        return "nullptr";
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        return quoted(value);
    } else if constexpr (std::is_pointer_v<T>) {
        return value == nullptr ? "nullptr" : "a pointer";
    } else if constexpr (requires { value.has_value(); }) {
        return value.has_value() ? show(*value) : "nothing";
    } else if constexpr (requires { value.second; }) {
        return "{" + show(value.first) + ", " + show(value.second) + "}";
    } else {
        std::string items;
        int count = 0;
        for (const auto& item : value) {
            if (++count <= most_items) items += (count > 1 ? ", " : "") + show(item);
        }
        return "{" + items + (count > most_items ? ", ... " + std::to_string(count) + " in all}" : "}");
    }
}

/// Joins its arguments into a message: strings as they are, anything else through show().
template <class... Parts>
std::string text(const Parts&... parts) {
    std::string joined;
    const auto append = [&](const auto& part) {
        if constexpr (std::is_convertible_v<decltype(part), std::string_view>) {
            joined += part;
        } else {
            joined += show(part);
        }
    };
    (append(parts), ...);
    return joined;
}

}  // namespace warpwise
