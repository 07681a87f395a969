#include "support/text.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <numeric>

namespace warpwise {
namespace {

unsigned byte_at(std::string_view text, size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; }

void append_utf8(std::string& out, unsigned code) {
    const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr unsigned lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    out += static_cast<char>(lead[tail] | (code >> (6 * tail)));
    for (int k = tail - 1; k >= 0; --k) out += static_cast<char>(0x80 | ((code >> (6 * k)) & 0x3F));
}

/// The length of the well-formed UTF-8 sequence at `i`, or 0.
size_t sequence_length(std::string_view text, size_t i) {
    const unsigned lead = byte_at(text, i);
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    unsigned code = lead & (0x7FU >> length);
    for (size_t k = 1; k < length; ++k) {
        if ((byte_at(text, i + k) & 0xC0) != 0x80) return 0;
        code = code << 6 | (byte_at(text, i + k) & 0x3F);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    return overlong || (code >= 0xD800 && code < 0xE000) || code > 0x10FFFF ? 0 : length;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](size_t i) {
        return byte_at(bytes, i + (big_endian ? 0 : 1)) << 8 | byte_at(bytes, i + (big_endian ? 1 : 0));
    };
    std::string out;
    for (size_t i = 0; i + 1 < bytes.size(); i += 2) {
        unsigned code = unit(i);
        if (code >= 0xD800 && code < 0xDC00 && (unit(i + 2) & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code - 0xD800) << 10) + (unit(i + 2) - 0xDC00);
            i += 2;
        }
        append_utf8(out, code);
    }
    return out;
}

size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        const size_t end = text.find(separator);
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    }
    return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
    std::string out;
    for (size_t i = 0; i < pieces.size(); ++i) out.append(i == 0 ? "" : separator).append(pieces[i]);
    return out;
}

std::string_view trim(std::string_view text) {
    const size_t first = text.find_first_not_of(" \t\r\n");
    return first == std::string_view::npos ? std::string_view()
                                           : text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
    if (from.empty()) return text;
    std::string out;
    size_t done = 0;
    for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from, done)) {
        out.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    return out.append(text, done);
}

std::string_view between(std::string_view text, std::string_view start, std::string_view stop) {
    const size_t at = text.find(start);
    if (at == std::string_view::npos) return {};
    text.remove_prefix(at + start.size());
    return text.substr(0, text.find(stop));
}

std::optional<int> to_int(std::string_view text) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || value < 0) return std::nullopt;
    return value;
}

std::string to_utf8(std::string_view bytes) {
    std::string out;
    for (size_t i = 0; i < bytes.size();) {
        if (const size_t length = sequence_length(bytes, i); length > 0) {
            out.append(bytes.substr(i, length));
            i += length;
        } else {
            append_utf8(out, byte_at(bytes, i++));
        }
    }
    return out;
}

std::string printable(std::string_view bytes) {
    const std::string text = to_utf8(bytes);
    std::string out;
    for (size_t i = 0; i < text.size(); ++i) {
        const unsigned byte = byte_at(text, i);
        const bool high_control = byte == 0xC2 && byte_at(text, i + 1) < 0xA0;
        const bool low_control = (byte < 0x20 && byte != '\n' && byte != '\t') || byte == 0x7F;
        if (high_control) ++i;
        if (high_control || low_control) {
            out += "\uFFFD";
        } else {
            out += text[i];
        }
    }
    return out;
}

std::optional<std::string> decode_text(std::string_view bytes) {
    std::string text;
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        text = from_utf16(bytes.substr(2), bytes[0] == '\xFE');
    } else {
        while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
        text = bytes;
    }
    if (text.ends_with('\x1A')) text.pop_back();  // the end-of-file mark of old Windows tools
    const auto is_control = [](unsigned char c) { return c < 0x20 && std::isspace(c) == 0 && c != '\x1B'; };
    const auto controls = static_cast<size_t>(std::count_if(text.begin(), text.end(), is_control));
    if (text.find('\0') != std::string_view::npos || controls * 20 > text.size()) return std::nullopt;
    return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

std::optional<std::string> closest(std::string_view word, const std::vector<std::string>& candidates) {
    const auto plain = [](std::string_view text) {
        std::string out(text);
        for (char& c : out) c = c == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
        return out;
    };
    const std::string typed = plain(word);
    std::optional<std::string> best;
    size_t best_distance = std::max<size_t>(2, typed.size() / 3) + 1;
    for (const std::string& candidate : candidates) {
        const std::string name = plain(candidate);
        size_t distance = edit_distance(typed, name);
        if (typed.size() >= 3 && (contains(name, typed) || contains(typed, name))) {
            distance = std::min<size_t>(distance, 2);
        }
        if (distance < best_distance) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace warpwise
