#include "classroom/names.h"

#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <vector>

#include "support/sha256.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr unsigned char first_beyond_ascii = 0x80;

std::string without_uuid(const std::string& stem) {
    constexpr std::string_view shape = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    const auto fits = [](char wanted, unsigned char c) { return wanted == 'x' ? std::isxdigit(c) != 0 : c == '-'; };
    const bool has_uuid = stem.size() > shape.size() && std::equal(shape.rbegin(), shape.rend(), stem.rbegin(), fits);
    return has_uuid ? stem.substr(0, stem.size() - shape.size()) : stem;
}

/// In lower case, and with each kind of space, dash and apostrophe as its plain one.
std::string without_accents(const std::string& name) {
    const std::string text = to_utf8(name);
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK |
                                                        UTF8PROC_CASEFOLD | UTF8PROC_LUMP | UTF8PROC_IGNORE);
    utf8proc_uint8_t* bytes = nullptr;
    const auto size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes, options);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
    std::string folded(bytes, bytes + std::max<utf8proc_ssize_t>(0, size));

    // To Unicode these are letters of their own, but a form that takes no accents gets the plain ones.
    for (const auto& [letter, plain] : {std::pair{"ł", "l"},
                                        {"ø", "o"},
                                        {"đ", "d"},
                                        {"ð", "d"},
                                        {"ı", "i"},
                                        {"ħ", "h"},
                                        {"æ", "ae"},
                                        {"œ", "oe"},
                                        {"þ", "th"}})
        folded = replace_all(folded, letter, plain);
    return folded;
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
    const size_t comma = name.find(',');
    std::vector<std::string> words(1);
    for (const unsigned char c :
         without_accents(comma == name.npos ? name : name.substr(comma + 1) + " " + name.substr(0, comma))) {
        if (c >= first_beyond_ascii || std::isalnum(c) != 0) {
            words.back() += static_cast<char>(c);
        } else if (c != '\'') {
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
    constexpr std::string_view added_ending = ".txt";
    if (plain.ends_with(added_ending)) plain.resize(plain.size() - added_ending.size());
    const size_t dot = std::min(plain.rfind('.'), plain.size());
    std::string stem = without_uuid(plain.substr(0, dot));

    // Strip each "-2" or "(2)" from the end, and keep the highest.
    int number = 0;
    for (size_t mark = 0; (mark = stem.find_last_of("-(")) != std::string::npos;) {
        std::string digits = stem.substr(mark + 1);
        if (stem[mark] == '(' && digits.ends_with(')')) digits.pop_back();
        const std::optional<int> copy_number = to_int(digits);
        if (!copy_number) break;
        number = std::max(number, *copy_number);
        stem = trim(stem.substr(0, mark));
    }

    return {replace_all(replace_all(stem, "-", "_"), " ", "_") + plain.substr(dot), number};
}

std::string folder_name(const std::string& id) {
    constexpr size_t longest = 80;
    constexpr size_t hash_digits = 8;

    std::string name = to_utf8(id.substr(0, longest));
    for (char& c : name) {
        if (static_cast<unsigned char>(c) < first_beyond_ascii && std::isalnum(c) == 0 && !contains("-_.@ ", {&c, 1}))
            c = '_';
    }
    if (name.empty() || name[0] == '.' || name[0] == '-') name.insert(0, "_");

    // Two ids may have been made alike, so a name that was changed ends in a hash.
    return name == id ? name : name + "_" + sha256(id).substr(0, hash_digits);
}

}  // namespace warpwise
