#pragma once

#include "emulator/ptx/syntax.h"

namespace warpwise::emulator::ptx {

/// Reads PTX a token at a time. A name keeps its modifiers, as in "ld.global.f32", but a run of directives is split.
class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) { advance(); }

    /// Empty at the end.
    std::string_view peek() const { return token_; }
    bool is_at_end() const { return token_.empty(); }
    bool is_at_name() const;
    bool is_at_number() const { return !is_at_end() && token_[0] >= '0' && token_[0] <= '9'; }

    std::string_view take();
    bool accept(std::string_view token);
    void expect(std::string_view token);
    std::string_view name();
    uint32_t count();

    /// Returns what lies between the braces that open here.
    std::string_view skip_braces();

    /// Returns what lies before the next semicolon, and passes that.
    std::string_view skip_statement();

    [[noreturn]] void fail() const;

private:
    void advance();
    void skip_space();
    size_t end_of_token() const;
    size_t start_of_token() const { return next_ - token_.size(); }

    std::string_view text_;
    std::string_view token_;
    size_t next_ = 0;
};

/// A number in any of PTX's notations.
Operand number_of(std::string_view token);

}  // namespace warpwise::emulator::ptx
