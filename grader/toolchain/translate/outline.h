#pragma once

#include "toolchain/translate/tokens.h"

namespace warpwise {

/// A declaration or definition outside any function. The numbers are indices of tokens.
struct Item {
    size_t begin = 0;
    size_t end = 0;         ///< its `;`, or the `{` of its body
    size_t parameters = 0;  ///< the `(` of a function's parameters; 0 if it is no function
    bool has_body = false;
    bool in_class = false;
};

/// Finds the functions and other declarations of a file, in namespaces and classes too, from brackets alone.
std::vector<Item> outline(const Tokens& tokens);

/// The token after an attribute or the like that starts at `index`; `index` itself if none does.
size_t after_attribute(const Tokens& tokens, size_t index);

/// Calls `visit(begin, end)` for each statement in a function's body that ends in a `;` of its own, at any depth,
/// leaving out the members of local classes. The first part of a `for` counts as one.
template <class Visit>
void for_each_statement(const Tokens& tokens, const Item& function, const Visit& visit) {
    struct Scope {
        bool holds_statements;
        size_t start;
    };
    std::vector<Scope> scopes;
    size_t class_keyword = 0;

    for (size_t i = function.end; i < tokens[function.end].partner; ++i) {
        const Token& token = tokens[i];
        if (token.is_any({"struct", "class", "union", "enum"})) class_keyword = i;
        if (token.is_any({";", "=", "}"}) || (token == ")" && token.partner < class_keyword)) class_keyword = 0;

        if (token == "{" && class_keyword != 0) {
            i = std::max(i, token.partner);
            class_keyword = 0;
        } else if (token.partner > i) {
            scopes.push_back({token == "{" || (token == "(" && tokens[i - 1] == "for"), i + 1});
        } else if (token.partner < i && scopes.size() > 1) {
            scopes.pop_back();
            if (token == "}" && !tokens[i + 1].is_any({";", ",", ")", "("})) scopes.back().start = i + 1;
        } else if (token == ";" && scopes.back().holds_statements) {
            visit(scopes.back().start, i);
            scopes.back().holds_statements = tokens[scopes.back().start - 1] != "(";
            scopes.back().start = i + 1;
        }
    }
}

}  // namespace warpwise
