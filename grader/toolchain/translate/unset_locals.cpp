#include "toolchain/translate/calls.h"
#include "toolchain/translate/library_hooks.h"
#include "toolchain/translate/outline.h"
#include "toolchain/translate/translate.h"

namespace warpwise {
namespace {

/// Words that show a statement not to be the declaration of an automatic variable.
bool rules_out(const Token& token) {
    return token.is_any({"return",       "goto",       "delete",   "new",      "throw",     "else",       "do",
                         "case",         "default",    "using",    "typedef",  "namespace", "static",     "extern",
                         "thread_local", "constexpr",  "operator", "sizeof",   "not",       "and",        "or",
                         "xor",          "compl",      "bitand",   "bitor",    "not_eq",    "co_return",  "co_await",
                         "co_yield",     "asm",        "__asm__",  "register", "typename",  "__shared__", "__device__",
                         "__constant__", "__managed__"});
}

/// The name in the first declarator, if the statement starts like a declaration; else 0.
size_t first_name(const Tokens& tokens, size_t begin, size_t end) {
    if (tokens[begin].is_any({"struct", "class", "union", "enum"})) ++begin;
    if (!tokens[begin].is_word() && tokens[begin] != "::") return 0;

    // Skip the type and the name: words, `::`, `*` and template arguments.
    size_t i = begin;
    while (i < end && (tokens[i].is_word() || tokens[i].is_any({"::", "*", "<"}))) {
        const size_t next = tokens[i] == "<" ? tokens.after_angles(i, end) : i + 1;
        if (next == i || rules_out(tokens[i])) return 0;
        i = next;
    }

    const size_t name = i - 1;
    return name > begin && tokens[name].is_word() && tokens[name - 1] != "::" ? name : 0;
}

std::vector<std::string_view> unset_names(const Tokens& tokens, size_t begin, size_t end) {
    std::vector<std::string_view> names;
    for (size_t name = first_name(tokens, begin, end); name != 0 && name < end && tokens[name].is_word();) {
        size_t next = name + 1;
        while (tokens[next] == "[") next = tokens.after(next);
        if (next == end || tokens[next] == ",") {
            names.push_back(tokens[name].text);
        } else {
            // After a `<` there is no telling a template's commas from the declaration's.
            next = tokens[next].is_any({"=", "(", "{"}) ? tokens.find(next, end, {",", "<"}) : end;
        }

        if (tokens[next] != ",") break;
        for (name = next + 1; tokens[name].is_any({"*", "__restrict__"});) ++name;
    }
    return names;
}

/// The name in `Type name(arguments);` or `Type name{arguments};`, where the type may be a class of the author's; else 0.
size_t constructed_name(const Tokens& tokens, size_t begin, size_t end) {
    const size_t name = first_name(tokens, begin, end);
    if (name == 0 || tokens[begin - 1] == "(" || !tokens[name + 1].is_any({"(", "{"})) return 0;

    const bool may_be_call = tokens[name + 1] == "(" && tokens[name + 2] == ")";
    const bool is_other = tokens.find(begin, name,
                                      {"*", "std", "dim3", "auto", "void", "int", "unsigned", "long", "char", "bool",
                                       "float", "double", "size_t"}) != name;
    return tokens.after(name + 1) == end && !may_be_call && !is_other ? name : 0;
}

}  // namespace

std::string translate_host_half(std::string_view source, const FileTest& is_authors) {
    const std::string marked = mark_unset_locals(source, is_authors);
    Tokens tokens(marked, is_authors);
    mark_discarded_results(tokens, outline(tokens));
    return with_library_hooks(tokens.edited());
}

std::string mark_unset_locals(std::string_view source, const FileTest& is_authors) {
    Tokens tokens(source, is_authors);
    for (const Item& item : outline(tokens)) {
        if (!item.has_body) continue;
        check_formats(tokens, item);

        const bool is_for_device = tokens.find(item.begin, item.end, {"__global__", "__device__"}) != item.end;
        for_each_statement(tokens, item, [&](size_t begin, size_t end) {
            if (const size_t name = constructed_name(tokens, begin, end); name != 0 && !is_for_device)
                tokens.insert_after(end, " ::warpwise_constructed(" + std::string(tokens[name].text) + ");");

            for (const std::string_view name : unset_names(tokens, begin, end)) {
                const std::string call = "::warpwise_unset(" + std::string(name) + ")";
                if (tokens[begin - 1] == "(") {
                    // No statement can follow the first part of a `for`, so the call goes in one more declarator.
                    tokens.insert_before(end, ", *warpwise_" + std::string(name) + " = (" + call + ", nullptr)");
                } else {
                    tokens.insert_after(end, " " + call + ";");
                }
            }
        });
    }
    return tokens.edited();
}

}  // namespace warpwise
