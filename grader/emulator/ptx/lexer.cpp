#include "emulator/ptx/lexer.h"

#include <algorithm>
#include <bit>
#include <charconv>

namespace warpwise::emulator::ptx {
namespace {

constexpr size_t longest_quotation = 60;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool starts_name(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' || c == '%';
}

template <class T, class... Base>
T whole_number(std::string_view digits, Base... base) {
    T value{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base...);
    if (error != std::errc{} || end != digits.data() + digits.size())
        throw Unknown("the PTX number `" + std::string(digits) + "`");
    return value;
}

}  // namespace

bool Lexer::is_at_name() const { return !is_at_end() && starts_name(token_[0]); }

std::string_view Lexer::take() {
    if (is_at_end()) fail();
    const std::string_view token = token_;
    advance();
    return token;
}

bool Lexer::accept(std::string_view token) {
    if (token_ != token) return false;
    advance();
    return true;
}

void Lexer::expect(std::string_view token) {
    if (!accept(token)) fail();
}

std::string_view Lexer::name() {
    if (!is_at_name()) fail();
    return take();
}

uint32_t Lexer::count() {
    if (!is_at_number()) fail();
    const Operand number = number_of(token_);
    if (number.kind != Operand::Kind::integer || number.value > UINT32_MAX) fail();
    advance();
    return static_cast<uint32_t>(number.value);
}

std::string_view Lexer::skip_braces() {
    if (token_ != "{") fail();

    // By character and not by token, which is several times as quick.
    const size_t start = next_;
    for (size_t depth = 1; depth > 0;) {
        const char* const end = text_.data() + text_.size();
        const auto matters = [](char c) { return c == '{' || c == '}' || c == '/' || c == '"'; };
        next_ = std::find_if(text_.data() + next_, end, matters) - text_.data();
        advance();
        if (is_at_end()) fail();
        if (token_ == "{") ++depth;
        if (token_ == "}") --depth;
    }

    const std::string_view inside = text_.substr(start, start_of_token() - start);
    advance();
    return inside;
}

std::string_view Lexer::skip_statement() {
    const size_t start = start_of_token();
    const size_t end = text_.find(';', start);
    if (end == std::string_view::npos) fail();
    next_ = end + 1;
    advance();
    return text_.substr(start, end - start);
}

void Lexer::fail() const {
    if (is_at_end()) throw Unknown("PTX that breaks off");
    const size_t start = text_.rfind('\n', start_of_token()) + 1;
    std::string_view line = text_.substr(start, text_.find('\n', start) - start);
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    throw Unknown("the PTX `" + std::string(line.substr(0, longest_quotation)) + "`");
}

void Lexer::skip_space() {
    while (next_ < text_.size()) {
        const std::string_view rest = text_.substr(next_);
        if (rest[0] == ' ' || (rest[0] >= '\t' && rest[0] <= '\r')) {
            ++next_;
        } else if (rest.starts_with("//")) {
            next_ += std::min(rest.find('\n'), rest.size());
        } else if (rest.starts_with("/*")) {
            next_ += std::min(rest.find("*/", 2), rest.size() - 2) + 2;
        } else {
            return;
        }
    }
}

size_t Lexer::end_of_token() const {
    const std::string_view rest = text_.substr(next_);
    if (rest[0] == '"') return next_ + std::min(rest.find('"', 1), rest.size() - 1) + 1;
    if (rest.starts_with("<<") || rest.starts_with(">>")) return next_ + 2;
    if (!starts_name(rest[0]) && !is_digit(rest[0]) && rest[0] != '.') return next_ + 1;

    const bool is_decimal = is_digit(rest[0]) && (rest.size() < 2 || is_digit(rest[1]) || !starts_name(rest[1]) ||
                                                  rest[1] == 'e' || rest[1] == 'E');
    size_t end = 1;
    for (; end < rest.size(); ++end) {
        const char c = rest[end];
        const bool is_exponent_sign = is_decimal && (c == '+' || c == '-') && (rest[end - 1] | ' ') == 'e';
        if (rest.substr(end).starts_with("::")) {
            ++end;
        } else if (c == '%' || (!starts_name(c) && !is_digit(c) && !is_exponent_sign && (c != '.' || rest[0] == '.'))) {
            break;
        }
    }
    return next_ + end;
}

void Lexer::advance() {
    skip_space();
    const size_t end = next_ < text_.size() ? end_of_token() : next_;
    token_ = text_.substr(next_, end - next_);
    next_ = end;
}

Operand number_of(std::string_view token) {
    using Kind = Operand::Kind;
    const char notation = token.size() > 2 && token[0] == '0' ? static_cast<char>(token[1] | ' ') : '\0';
    if (notation == 'f') return {.kind = Kind::float_bits, .value = whole_number<uint32_t>(token.substr(2), 16)};
    if (notation == 'd') return {.kind = Kind::double_bits, .value = whole_number<uint64_t>(token.substr(2), 16)};
    if (notation != 'x' && token.find_first_of(".eE") != std::string_view::npos)
        return {.kind = Kind::double_bits, .value = std::bit_cast<uint64_t>(whole_number<double>(token))};

    if (token.ends_with('U')) token.remove_suffix(1);
    if (notation == 'x' || notation == 'b')
        return {.kind = Kind::integer, .value = whole_number<uint64_t>(token.substr(2), notation == 'x' ? 16 : 2)};
    return {.kind = Kind::integer, .value = whole_number<uint64_t>(token, token.starts_with('0') ? 8 : 10)};
}

}  // namespace warpwise::emulator::ptx
