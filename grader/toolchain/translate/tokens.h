#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace warpwise {

struct Token {
    enum class Kind { none, word, number, literal, punctuator };

    Kind kind = Kind::none;
    std::string_view text;  ///< punctuators are single characters, but for `::`, `->` and `...`
    size_t offset = 0;
    size_t file = 0;
    int line = 0;
    size_t partner = 0;  ///< for a bracket, the one that matches; for anything else, itself

    bool is_word() const { return kind == Kind::word; }
    bool operator==(std::string_view other) const { return text == other; }
    bool is_any(std::initializer_list<std::string_view> choices) const;
};

using FileTest = std::function<bool(const std::string& file)>;

/// The tokens of preprocessed C++ that are not from system headers, and edits to make around them. No edit adds or
/// removes a line end, so errors and debuggers stay on the author's own lines.
class Tokens {
public:
    /// Any bytes are accepted. `source` must outlive this.
    /// What nvcc leaves for the host does not mark system headers, so there `is_authors` must tell files apart.
    explicit Tokens(std::string_view source, const FileTest& is_authors = {});

    size_t size() const { return tokens_.size(); }

    /// Past either end there are only empty tokens, so a scan may look around freely.
    const Token& operator[](size_t index) const { return index < tokens_.size() ? tokens_[index] : nothing_; }

    /// The token after this one, or after the whole bracketed group that it opens.
    size_t after(size_t index) const { return std::max(index, (*this)[index].partner) + 1; }

    /// The token after the template arguments that open at `index`; `index` itself if they do not close before `end`.
    size_t after_angles(size_t index, size_t end) const;

    /// The first of `choices` in [begin, end) that is inside no bracket; else `end`.
    size_t find(size_t begin, size_t end, std::initializer_list<std::string_view> choices) const;

    /// The tokens of [begin, end) on one line.
    std::string text(size_t begin, size_t end) const;

    const std::vector<std::string>& files() const { return files_; }

    void insert_before(size_t index, std::string text);
    void insert_after(size_t index, std::string text);
    /// The first replacement of a token stands.
    void replace(size_t index, std::string text);
    void erase(size_t begin, size_t end);

    std::string edited() const;

private:
    struct Edit {
        /// Where two tokens touch, edits at one offset go in this order, just as if there were a space between them.
        enum class Place { after_token, before_token, on_token };

        size_t offset;
        Place place;
        size_t length;
        std::string text;
    };

    void pair_brackets();

    std::string_view source_;
    std::vector<Token> tokens_;
    std::vector<std::string> files_;
    std::vector<Edit> edits_;
    std::vector<bool> replaced_;
    Token nothing_;
};

}  // namespace warpwise
