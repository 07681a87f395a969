#include "toolchain/translate/shares.h"

namespace warpwise {
namespace {

bool is_identifier(const Token& token) { return token.is_word() && !token.is_any({"return", "else", "do"}); }

/// The first token of the number, name, member, call or bracketed sum that ends at `last`; 0 if it is anything else.
size_t start_of_operand(const Tokens& tokens, size_t last) {
    size_t first = last;
    if (tokens[last] == ")") {
        first = tokens[last].partner;
        // Without a sum in them, the brackets may be a cast.
        if (!is_identifier(tokens[first - 1])) return tokens.find(first + 1, last, {"+", "-"}) == last ? 0 : first;
        --first;
    }
    if (tokens[first].kind == Token::Kind::number) return first;
    while (tokens[first - 1] == "." && is_identifier(tokens[first - 2])) first -= 2;
    return is_identifier(tokens[first]) ? first : 0;
}

/// Wraps the product of two operands that ends at `last`, unless something before it binds more tightly.
void check_product(Tokens& tokens, size_t last) {
    const size_t right = start_of_operand(tokens, last);
    if (right == 0 || tokens[right - 1] != "*") return;
    const size_t left = start_of_operand(tokens, right - 2);
    if (left == 0 || !tokens[left - 1].is_any({"=", "(", "[", ",", "<", "?", ":", "+", "return"})) return;
    if (tokens[left - 1] == "+" && tokens[left - 2] == "+") return;

    tokens.insert_before(left, " ::warpwise_cuda::share_product(");
    tokens.replace(right - 1, ",");
    tokens.insert_after(last, ")");
}

}  // namespace

void check_block_shares(Tokens& tokens, const Item& function) {
    for (size_t slash = function.end; slash < tokens[function.end].partner; ++slash) {
        if (tokens[slash] != "/" || tokens[slash + 1] != "gridDim") continue;
        const size_t last = slash - 1;
        const bool is_bracketed = tokens[last] == ")" && start_of_operand(tokens, last) == 0;
        check_product(tokens, is_bracketed ? last - 1 : last);
    }
}

}  // namespace warpwise
