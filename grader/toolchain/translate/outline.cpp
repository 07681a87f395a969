#include "toolchain/translate/outline.h"

namespace warpwise {
namespace {

constexpr int deepest_scope = 200;

/// What the tokens of a declaration have shown so far.
struct Head {
    size_t begin = 0;
    size_t parameters = 0;
    bool is_namespace = false;
    bool is_class = false;
    bool is_enum = false;
    bool has_initialiser = false;
    bool has_member_initialisers = false;
};

class Outliner {
public:
    explicit Outliner(const Tokens& tokens) : tokens_(tokens) {}

    void scan(size_t begin, size_t end, bool in_class, int depth) {
        Head head{begin};
        for (size_t i = begin; i < end && depth < deepest_scope;) {
            const Token& token = tokens_[i];
            size_t next = tokens_.after(i);
            if (token == ";") {
                items.push_back({head.begin, i, head.parameters, false, in_class});
                head = {next};
            } else if (token.is_any({"public", "private", "protected"}) && tokens_[next] == ":") {
                head = {++next};
            } else if (token == "{" && token.partner > i) {
                if (opens(head, i, in_class, depth)) head = {next};
            } else if (!head.has_initialiser) {
                next = read(head, i, end);
            }
            i = next;
        }
    }

    std::vector<Item> items;

private:
    /// Deals with a brace. True if the declaration ends with it.
    bool opens(Head& head, size_t brace, bool in_class, int depth) {
        const Token& before = tokens_[brace - 1];
        if (head.has_initialiser) return false;

        // A literal before the brace is that of `extern "C"`.
        if (head.is_namespace || before.kind == Token::Kind::literal) {
            scan(brace + 1, tokens_[brace].partner, false, depth + 1);
            return true;
        }

        if (head.parameters != 0) {
            if (head.has_member_initialisers && !before.is_any({")", "}", "..."})) return false;
            items.push_back({head.begin, brace, head.parameters, true, in_class});
            return true;
        }

        if (head.is_class && !head.is_enum) scan(brace + 1, tokens_[brace].partner, true, depth + 1);
        head.is_class = false;
        return false;
    }

    /// Takes in the token at `i`, and returns the next to look at.
    size_t read(Head& head, size_t i, size_t end) const {
        const Token& token = tokens_[i];
        if (const size_t next = after_attribute(tokens_, i); next != i) return next;
        if (token == "<") return std::max(i + 1, tokens_.after_angles(i, end));
        if (token == "operator") {
            const size_t open = tokens_.find(i + 2, end, {"(", ";"});
            if (tokens_[open] == "(" && head.parameters == 0) head.parameters = open;
            return open;
        }

        head.is_namespace |= token == "namespace";
        head.is_class |= token.is_any({"struct", "class", "union"});
        head.is_enum |= token == "enum";
        head.has_initialiser |= token == "=";
        head.has_member_initialisers |= token == ":" && head.parameters != 0;

        if (token == "(" && head.parameters == 0) {
            // `int (*pointer)(int)` and `Point origin(0, 0)` are variables.
            const Token& first = tokens_[i + 1];
            head.has_initialiser = first.is_any({"*", "&", "-"}) || first.kind == Token::Kind::number ||
                                   first.kind == Token::Kind::literal;
            if (!head.has_initialiser) head.parameters = i;
        }
        return tokens_.after(i);
    }

    const Tokens& tokens_;
};

}  // namespace

size_t after_attribute(const Tokens& tokens, size_t index) {
    if (tokens[index] == "[" && tokens[index + 1] == "[") return tokens.after(index);
    const bool takes_brackets = tokens[index].is_any({"__attribute__", "alignas", "decltype", "noexcept", "requires",
                                                      "explicit", "__launch_bounds__", "__typeof__", "static_assert"});
    return takes_brackets && tokens[index + 1] == "(" ? tokens.after(index + 1) : index;
}

std::vector<Item> outline(const Tokens& tokens) {
    Outliner outliner(tokens);
    outliner.scan(0, tokens.size(), false, 0);
    return std::move(outliner.items);
}

}  // namespace warpwise
