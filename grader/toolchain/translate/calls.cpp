#include "toolchain/translate/calls.h"

#include <cctype>
#include <optional>
#include <set>

namespace warpwise {
namespace {

/// How many arguments come before the format; nothing if the function has none.
std::optional<int> format_position(const Token& name) {
    if (name == "printf") return 0;
    if (name.is_any({"fprintf", "sprintf"})) return 1;
    return name == "snprintf" ? std::optional(2) : std::nullopt;
}

/// The first token of `name`, `::name` or `std::name`; 0 if it is a member of something else.
size_t start_of_library_name(const Tokens& tokens, size_t name) {
    if (tokens[name - 1].is_any({".", "->"})) return 0;
    if (tokens[name - 1] != "::") return name;
    if (tokens[name - 2] == "std") return tokens[name - 3] == "::" ? name - 3 : name - 2;
    return tokens[name - 2].is_word() || tokens[name - 2] == ">" ? 0 : name - 1;
}

bool starts_statement(const Tokens& tokens, size_t index) {
    const Token& before = tokens[index - 1];
    if (before == ")") return tokens[before.partner - 1].is_any({"if", "for", "while"});
    return before.is_any({";", "{", "}", "else", "do"});
}

/// As the condition of a `for` is, which has a semicolon on either side.
bool is_in_parentheses(const Tokens& tokens, size_t semicolon) {
    return tokens[tokens.find(semicolon + 1, tokens.size(), {";", ")", "}"})] == ")";
}

bool is_runtime_name(std::string_view name) {
    constexpr std::string_view prefix = "cuda";
    return name.size() > prefix.size() && name.starts_with(prefix) && std::isupper(name[prefix.size()]) != 0 &&
           !name.ends_with("_t");
}

}  // namespace

void check_formats(Tokens& tokens, const Item& function) {
    for (size_t name = function.end; name < tokens[function.end].partner; ++name) {
        const std::optional<int> position = format_position(tokens[name]);
        const size_t start = position && tokens[name + 1] == "(" ? start_of_library_name(tokens, name) : 0;
        if (!position || start == 0) continue;

        const size_t close = tokens[name + 1].partner;
        size_t format = name + 2;
        for (int skipped = 0; skipped < *position; ++skipped) format = tokens.find(format, close, {","}) + 1;

        // Only a format that is all string literals can be checked.
        size_t after = format;
        while (tokens[after].text.starts_with('"')) ++after;
        if (after == format || after > close || !tokens[after].is_any({",", ")"})) continue;

        // The values are written a second time, for their types, which a launch or a block among them would not bear.
        const std::string values = tokens.text(after + 1, close);
        if (values.find('{') != std::string::npos) continue;
        tokens.insert_before(start, "(::warpwise_check_format(" + tokens.text(format, after) +
                                        ", decltype(::warpwise_arguments(" + values + "))::letters), ");
        tokens.insert_after(close, ")");
    }
}

void uncast_launched_kernels(Tokens& tokens) {
    for (size_t name = 0; name < tokens.size(); ++name) {
        if (tokens[name] != "cudaLaunchKernel" || tokens[name + 1] != "(") continue;

        // Either `(void*)` or `reinterpret_cast<void*>`, perhaps with `const`.
        const size_t cast = name + 2;
        const size_t open = tokens[cast] == "reinterpret_cast" ? cast + 1 : cast;
        const size_t type = tokens[open + 1] == "const" ? open + 2 : open + 1;
        const bool is_cast = tokens[open].is_any({"(", "<"}) && tokens[type] == "void" && tokens[type + 1] == "*" &&
                             tokens[type + 2].is_any({")", ">"});
        if (is_cast) tokens.erase(cast, type + 3);
    }
}

void mark_discarded_results(Tokens& tokens, const std::vector<Item>& items) {
    // The author may have given a class or a function a name like the runtime's.
    std::set<std::string_view> authors_own;
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].is_any({"struct", "class"})) authors_own.insert(tokens[i + 1].text);
    }
    for (const Item& item : items) {
        if (item.parameters != 0) authors_own.insert(tokens[item.parameters - 1].text);
    }

    for (const Item& function : items) {
        for (size_t name = function.end; function.has_body && name < tokens[function.end].partner; ++name) {
            if (!is_runtime_name(tokens[name].text) || tokens[name + 1] != "(") continue;

            const size_t close = tokens[name + 1].partner;
            const bool is_whole_statement = tokens[close + 1] == ";" && starts_statement(tokens, name);
            if (!is_whole_statement || authors_own.contains(tokens[name].text)) continue;
            if (is_in_parentheses(tokens, close + 1)) continue;

            tokens.insert_before(name, "::warpwise_cuda::discarding(\"" + std::string(tokens[name].text) + "\"), ");
            tokens.insert_after(close, ", ::warpwise_cuda::discarded()");
        }
    }
}

}  // namespace warpwise
