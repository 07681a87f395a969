#include "toolchain/translate/aliases.h"

#include <set>

namespace warpwise {
namespace {

/// Adds the tokens that name the arrays, if this declaration is of dynamic shared memory.
void add_dynamic_arrays(const Tokens& tokens, size_t begin, size_t end, std::set<size_t>& names) {
    if (tokens.find(begin, end, {"__shared__"}) == end || tokens.find(begin, end, {"extern"}) == end) return;
    for (size_t i = begin; i < end; i = tokens.after(i)) {
        if (tokens[i].is_word() && tokens[i + 1] == "[") names.insert(i);
    }
}

}  // namespace

std::string list_pointers(const Tokens& tokens, const Item& kernel) {
    std::string list;
    bool any_restricted = false;
    const size_t close = tokens[kernel.parameters].partner;
    for (size_t begin = kernel.parameters + 1, end = 0; begin < close; begin = end + 1) {
        end = tokens.find(begin, close, {","});

        const size_t name = tokens.find(begin, end, {"="}) - 1;
        const size_t before = tokens[name - 1] == "const" ? name - 2 : name - 1;
        const bool is_restricted = tokens[before].is_any({"__restrict__", "__restrict"});
        const bool is_named = tokens[name].is_word() && !tokens[name].is_any({"const", "__restrict__", "__restrict"});
        if (!is_named || (!is_restricted && tokens[before] != "*")) continue;

        const std::string text(tokens[name].text);
        list += "{" + text + ", \"" + text + "\", " + (is_restricted ? "true" : "false") + "}, ";
        any_restricted |= is_restricted;
    }
    return any_restricted ? " ::warpwise_cuda::note_pointers({" + list + "});" : "";
}

void name_shared_elements(Tokens& tokens, const std::vector<Item>& items, const Item& function) {
    std::set<size_t> declarations;
    for (const Item& item : items) {
        if (item.parameters == 0 && item.end < function.begin)
            add_dynamic_arrays(tokens, item.begin, item.end, declarations);
    }
    for_each_statement(tokens, function,
                       [&](size_t begin, size_t end) { add_dynamic_arrays(tokens, begin, end, declarations); });

    std::set<std::string_view> names;
    for (const size_t declaration : declarations) names.insert(tokens[declaration].text);
    if (names.size() < 2) return;

    for (size_t i = function.end; i < tokens[function.end].partner; ++i) {
        const Token& before = tokens[i - 1];
        const bool may_declare = before.is_word() && !before.is_any({"return", "else", "do"});
        if (!names.contains(tokens[i].text) || tokens[i + 1] != "[" || declarations.contains(i)) continue;
        if (may_declare || before.is_any({".", "->", "::"})) continue;

        tokens.insert_before(i, " ::warpwise_cuda::named_element(");
        tokens.insert_after(tokens[i + 1].partner, ", \"" + std::string(tokens[i].text) + "\")");
    }
}

}  // namespace warpwise
