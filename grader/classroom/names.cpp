#include "classroom/names.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "support/sha256.h"
#include "support/text.h"

namespace warpwise {
namespace {

std::string without_uuid(const std::string& stem) {
    constexpr std::string_view shape = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    const auto fits = [](char wanted, unsigned char c) { return wanted == 'x' ? std::isxdigit(c) != 0 : c == '-'; };
    const bool has_uuid = stem.size() > shape.size() && std::equal(shape.rbegin(), shape.rend(), stem.rbegin(), fits);
    return has_uuid ? stem.substr(0, stem.size() - shape.size()) : stem;
}

}  // namespace

bool is_digits(std::string_view text) {
    constexpr size_t most_digits = 18;
    return !text.empty() && text.size() <= most_digits && text.find_first_not_of("0123456789") == text.npos;
}

std::string lower_case(std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

std::string without_archive_ending(const std::string& name) {
    for (const std::string_view ending : {".zip", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar", ".7z", ".rar"}) {
        if (name.size() > ending.size() && lower_case(name).ends_with(ending))
            return name.substr(0, name.size() - ending.size());
    }
    return name;
}

std::vector<std::string> name_words(const std::string& name) {
    // The plain letter for each of U+00C0 to U+017F.
    constexpr std::string_view letters =
        "aaaaaaaceeeeiiiidnooooo ouuuuytsaaaaaaaceeeeiiiidnooooo ouuuuyty"
        "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
        "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
    const size_t comma = name.find(',');
    const std::string text =
        lower_case(to_utf8(comma == name.npos ? name : name.substr(comma + 1) + " " + name.substr(0, comma)));
    std::vector<std::string> words(1);
    for (size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const unsigned code = byte >= 0xC0 && byte < 0xE0 ? (byte & 31U) << 6 | (text[i + 1] & 63U) : 0;
        if (code >= 0xC0 && code < 0xC0 + letters.size()) {
            words.back() += letters[code - 0xC0];
            ++i;
        } else if (code >= 0x300 && code < 0x370) {
            ++i;  // macOS writes an accent as a mark after its letter
        } else if (byte >= 0x80 || std::isalnum(byte) != 0) {
            words.back() += text[i];
        } else if (byte != '\'') {
            words.emplace_back();
        }
    }
    std::erase(words, "");
    return words;
}

std::string folded_name(const std::string& name) {
    std::vector<std::string> words = name_words(name);
    std::sort(words.begin(), words.end());
    return join(words, " ");
}

std::pair<std::string, int> plain_file_name(const std::string& name) {
    std::string plain = lower_case(name);
    if (plain.ends_with(".txt")) plain.resize(plain.size() - 4);
    const size_t dot = std::min(plain.rfind('.'), plain.size());
    std::string stem = without_uuid(plain.substr(0, dot));
    int number = 0;
    for (size_t mark = 0; (mark = stem.find_last_of("-(")) != std::string::npos;) {
        std::string digits = stem.substr(mark + 1);
        if (stem[mark] == '(' && digits.ends_with(')')) digits.pop_back();
        const std::optional<int> again = to_int(digits);
        if (!again) break;
        number = std::max(number, *again);
        stem = trim(stem.substr(0, mark));
    }
    return {replace_all(replace_all(stem, "-", "_"), " ", "_") + plain.substr(dot), number};
}

std::string folder_name(const std::string& id) {
    constexpr size_t longest = 80;
    std::string name = to_utf8(id.substr(0, longest));
    for (char& c : name) {
        if (static_cast<unsigned char>(c) < 0x80 && std::isalnum(c) == 0 && !contains("-_.@ ", {&c, 1})) c = '_';
    }
    if (name.empty() || name[0] == '.' || name[0] == '-') name.insert(0, "_");
    return name == id ? name : name + "_" + sha256(id).substr(0, 8);
}

}  // namespace warpwise
