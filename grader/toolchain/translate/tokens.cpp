#include "toolchain/translate/tokens.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "support/text.h"

namespace warpwise {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr size_t longest_template_arguments = 1000;
constexpr size_t longest_raw_delimiter = 16;
constexpr int largest_line_number = 1'000'000'000;
constexpr int non_ascii_bit = 0x80;

bool is_word_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' || (c & non_ascii_bit) != 0;
}
bool is_digit(char c) { return c >= '0' && c <= '9'; }

class Lexer {
public:
    Lexer(std::string_view source, std::vector<std::string>& files, const FileTest& is_authors)
        : source_(source), files_(files), is_authors_(is_authors) {
        files_.emplace_back();
    }

    std::vector<Token> run() {
        std::vector<Token> tokens;
        for (bool line_start = true; at_ < source_.size();) {
            const char c = source_[at_];
            if (line_start && c == '#') {
                directive();
            } else if ((in_system_header_ && c != '\n') || rest().starts_with("//")) {
                move_to(source_.find('\n', at_));
            } else if (std::isspace(static_cast<unsigned char>(c)) != 0) {
                line_start |= c == '\n';
                move_to(at_ + 1);
            } else if (rest().starts_with("/*")) {
                move_to(past("*/", at_ + 2));
            } else {
                line_start = false;
                const auto [kind, end] = scan_token();
                tokens.push_back({kind, source_.substr(at_, end - at_), at_, file_, line_, tokens.size()});
                move_to(end);
            }
        }
        return tokens;
    }

private:
    std::string_view rest() const { return source_.substr(at_); }
    char at(size_t i) const { return i < source_.size() ? source_[i] : '\0'; }

    size_t past(std::string_view closing, size_t from) const {
        const size_t found = source_.find(closing, from);
        return found == npos ? source_.size() : found + closing.size();
    }

    void move_to(size_t end) {
        end = std::min(end, source_.size());
        line_ += static_cast<int>(std::count(source_.begin() + at_, source_.begin() + end, '\n'));
        at_ = end;
    }

    /// A line marker is `# LINE "FILE" FLAGS`, where flag 1 enters a file and 3 marks system code. Flag 3 alone is no
    /// guide: it also marks a system macro that is expanded in the author's file.
    void directive() {
        size_t end = source_.find('\n', at_);
        while (end != npos && source_[end - 1] == '\\') end = source_.find('\n', end + 1);
        const std::string_view line = source_.substr(at_, end == npos ? npos : end - at_);
        move_to(end);

        const size_t open = line.find('"');
        const size_t close = line.rfind('"');
        const std::optional<int> number = open < close ? to_int(trim(line.substr(1, open - 1))) : std::nullopt;
        if (!number || *number > largest_line_number) return;

        const std::string name =
            replace_all(replace_all(std::string(line.substr(open + 1, close - open - 1)), "\\\"", "\""), "\\\\", "\\");
        if (line.substr(close).starts_with("\" 1 3")) system_headers_.insert(name);
        line_ = *number - 1;
        in_system_header_ = system_headers_.contains(name) || (is_authors_ && !is_authors_(name));
        if (in_system_header_) return;

        file_ = std::find(files_.begin(), files_.end(), name) - files_.begin();
        if (file_ == files_.size()) files_.push_back(name);
    }

    size_t quoted_end(size_t open) const {
        size_t i = open + 1;
        while (i < source_.size() && source_[i] != source_[open] && source_[i] != '\n') i += source_[i] == '\\' ? 2 : 1;
        return std::min(at(i) == source_[open] ? i + 1 : i, source_.size());
    }

    /// The kind of the token that starts here, and where it ends.
    std::pair<Token::Kind, size_t> scan_token() const {
        const char c = source_[at_];
        size_t end = at_ + 1;

        if (is_digit(c) || (c == '.' && is_digit(at(end)))) {
            const auto is_sign = [&] {
                return (at(end) == '+' || at(end) == '-') && std::string_view("eEpP").find(at(end - 1)) != npos;
            };
            while (is_word_character(at(end)) || at(end) == '.' || is_sign() ||
                   (at(end) == '\'' && is_word_character(at(end + 1))))
                ++end;
            return {Token::Kind::number, end};
        }

        if (is_word_character(c)) {
            while (is_word_character(at(end))) ++end;
            const std::string_view word = source_.substr(at_, end - at_);

            // The word may be the prefix of a raw string, as in R"delimiter(text)delimiter".
            const bool raw =
                at(end) == '"' && (word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R");
            const size_t bracket = raw ? source_.substr(end + 1, longest_raw_delimiter + 1).find('(') : npos;
            if (bracket == npos) return {Token::Kind::word, end};
            return {Token::Kind::literal,
                    past(std::string(")").append(source_.substr(end + 1, bracket)) + '"', end + bracket + 2)};
        }

        if (c == '"' || c == '\'') return {Token::Kind::literal, quoted_end(at_)};
        for (const std::string_view punctuator : {"::", "->", "..."}) {
            if (rest().starts_with(punctuator)) return {Token::Kind::punctuator, at_ + punctuator.size()};
        }
        return {Token::Kind::punctuator, end};
    }

    std::string_view source_;
    std::vector<std::string>& files_;
    const FileTest& is_authors_;
    std::set<std::string> system_headers_;
    size_t at_ = 0;
    size_t file_ = 0;
    int line_ = 1;
    bool in_system_header_ = false;
};

}  // namespace

bool Token::is_any(std::initializer_list<std::string_view> choices) const {
    return std::find(choices.begin(), choices.end(), text) != choices.end();
}

Tokens::Tokens(std::string_view source, const FileTest& is_authors) : source_(source) {
    tokens_ = Lexer(source, files_, is_authors).run();
    replaced_.resize(tokens_.size());
    pair_brackets();
}

void Tokens::pair_brackets() {
    std::vector<size_t> open;
    for (size_t i = 0; i < tokens_.size(); ++i) {
        if (tokens_[i].is_any({"(", "[", "{"})) open.push_back(i);

        const size_t kind = tokens_[i].text.size() == 1 ? std::string_view(")]}").find(tokens_[i].text) : npos;
        if (kind == npos || open.empty() || tokens_[open.back()].text[0] != "([{"[kind]) continue;
        tokens_[i].partner = open.back();
        tokens_[open.back()].partner = i;
        open.pop_back();
    }
}

size_t Tokens::after_angles(size_t index, size_t end) const {
    int depth = 0;
    for (size_t i = index; i < std::min(end, index + longest_template_arguments) && (*this)[i] != ";"; i = after(i)) {
        if ((*this)[i] == "<" && (*this)[i + 1].is_any({"<", "="})) break;
        if ((*this)[i] == "<") ++depth;
        if ((*this)[i] == ">" && --depth == 0) return i + 1;
    }
    return index;
}

size_t Tokens::find(size_t begin, size_t end, std::initializer_list<std::string_view> choices) const {
    for (size_t i = begin; i < end; i = after(i)) {
        if ((*this)[i].is_any(choices)) return i;
    }
    return end;
}

std::string Tokens::text(size_t begin, size_t end) const {
    std::string joined;
    for (size_t i = begin; i < std::min(end, size()); ++i) {
        if (i > begin && tokens_[i].offset > tokens_[i - 1].offset + tokens_[i - 1].text.size()) joined += ' ';
        joined += contains(tokens_[i].text, "\n") ? "\"\"" : tokens_[i].text;
    }
    return joined;
}

void Tokens::insert_before(size_t index, std::string text) {
    if (index < size()) edits_.push_back({tokens_[index].offset, Edit::Place::before_token, 0, std::move(text)});
}

void Tokens::insert_after(size_t index, std::string text) {
    if (index < size())
        edits_.push_back(
            {tokens_[index].offset + tokens_[index].text.size(), Edit::Place::after_token, 0, std::move(text)});
}

void Tokens::replace(size_t index, std::string text) {
    if (index >= size() || replaced_[index]) return;
    replaced_[index] = true;
    const std::string_view old = tokens_[index].text;
    text.append(std::count(old.begin(), old.end(), '\n'), '\n');
    edits_.push_back({tokens_[index].offset, Edit::Place::on_token, old.size(), std::move(text)});
}

void Tokens::erase(size_t begin, size_t end) {
    for (size_t i = begin; i < std::min(end, size()); ++i) replace(i, " ");
}

std::string Tokens::edited() const {
    std::vector<Edit> edits = edits_;
    std::stable_sort(edits.begin(), edits.end(), [](const Edit& a, const Edit& b) {
        return std::pair(a.offset, a.place) < std::pair(b.offset, b.place);
    });

    std::string out;
    size_t done = 0;
    for (const Edit& edit : edits) {
        out.append(source_.substr(done, edit.offset - done)).append(edit.text);
        done = edit.offset + edit.length;
    }
    return out.append(source_.substr(done));
}

}  // namespace warpwise
