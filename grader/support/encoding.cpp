// The part of text.h that turns bytes into text, which libunistring does. The detectors that could also take over the
// test for a UTF-16 mark (uchardet, libmagic, ICU) misread short files, such as a class list with one accented name.

#include <uniconv.h>
#include <unistr.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>

#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr ucs4_t replacement_character = 0xFFFD;
constexpr int longest_sequence = 4;

/// Text has fewer control characters than one in so many.
constexpr size_t bytes_per_control = 20;

std::string converted(const char* encoding, std::string_view bytes) {
    size_t length = 0;
    const std::unique_ptr<uint8_t, void (*)(void*)> text(
        u8_conv_from_encoding(encoding, iconveh_question_mark, bytes.data(), bytes.size(), nullptr, nullptr, &length),
        std::free);
    if (!text) throw Error(std::string("this machine's C library cannot convert text from ") + encoding);
    return {text.get(), text.get() + length};
}

/// The text with U+FFFD for each stray byte, and for each character that is not `wanted`.
std::string keeping(std::string_view bytes, bool (*wanted)(ucs4_t)) {
    std::string text;
    while (!bytes.empty()) {
        ucs4_t character = 0;
        bytes.remove_prefix(u8_mbtouc(&character, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()));

        uint8_t sequence[longest_sequence];
        const int length = u8_uctomb(sequence, wanted(character) ? character : replacement_character, longest_sequence);
        text.append(sequence, sequence + length);
    }
    return text;
}

}  // namespace

std::string to_utf8(std::string_view bytes) {
    // With nothing after it, the é of a Latin-1 "José" would be dropped, as a UTF-8 sequence that is cut short.
    std::string line = converted("autodetect_utf8", std::string(bytes) + "\n");
    return line.erase(line.size() - 1);
}

std::string valid_utf8(std::string_view bytes) {
    return keeping(bytes, [](ucs4_t) { return true; });
}

std::string printable(std::string_view bytes) {
    return keeping(bytes, [](ucs4_t c) { return c == '\n' || c == '\t' || (c >= ' ' && c <= '~') || c >= U'\u00A0'; });
}

bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

std::optional<std::string> decode_text(std::string_view bytes) {
    std::string text = is_utf16(bytes) ? converted("UTF-16", bytes) : std::string(bytes);
    while (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    if (text.ends_with('\x1A')) text.pop_back();  // the end-of-file mark of old Windows tools

    const auto is_control = [](unsigned char c) { return c < ' ' && std::isspace(c) == 0 && c != '\x1B'; };
    const auto controls = static_cast<size_t>(std::ranges::count_if(text, is_control));
    if (text.find('\0') != std::string::npos || controls * bytes_per_control > text.size()) return std::nullopt;
    return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

}  // namespace warpwise
