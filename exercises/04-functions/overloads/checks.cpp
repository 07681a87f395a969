#include <warpwise/checks.h>

#include "overloads.h"

using namespace warpwise;

// A weak function that nobody defines has a null address, where another would be a linker error.
// That lets each overload be checked before the others are written.
[[gnu::weak]] int reversed(int number);
[[gnu::weak]] std::string reversed(const std::string& text);
[[gnu::weak]] std::string reversed(const std::string& text, char separator);

namespace {

template <class Signature>
void expect_defined(Signature* function, const std::string& declaration) {
    expect(function != nullptr,
           "`" + declaration +
               "` is not defined yet. A definition with other parameter types, even by one const "
               "or &, is a different overload.");
}

std::string backwards(const std::string& piece) {
    return {piece.rbegin(), piece.rend()};
}

void expect_number(int number) {
    expect_defined<int(int)>(reversed, "int reversed(int number)");
    given(text("reversed(", number, ")"));
    const int sign = number < 0 ? -1 : 1;
    expect_equal(reversed(number), sign * std::stoi(backwards(std::to_string(sign * number))));
}

void expect_text(const std::string& whole) {
    expect_defined<std::string(const std::string&)>(
        reversed, "std::string reversed(const std::string& text)");
    given(text("reversed(", show(whole), ")"));
    expect_equal(reversed(whole), backwards(whole));
}

void expect_pieces(const std::string& whole, char separator) {
    expect_defined<std::string(const std::string&, char)>(
        reversed, "std::string reversed(const std::string& text, char separator)");
    std::string expected = whole;
    for (size_t start = 0; start < whole.size();) {
        const std::string piece = whole.substr(start, whole.find(separator, start) - start);
        expected.replace(start, piece.size(), backwards(piece));
        start += piece.size() + 1;
    }
    given(text("reversed(", show(whole), ", ", separator, ")"));
    expect_equal(reversed(whole, separator), expected);
}

}  // namespace

CORRECTNESS_CHECK("a number has its digits reversed", 2) {
    for (const int number : {7, 12, 123, 0, 10, 450, 1002}) expect_number(number);
    expect_number(static_cast<int>(task_limit("number")));
    for (const int number : random_ints(20, 1000, 999999999)) expect_number(number);
}

CORRECTNESS_CHECK("a negative number keeps its sign", 1) {
    for (const int number : {-7, -12, -450}) expect_number(number);
    expect_number(-static_cast<int>(task_limit("number")));
    for (const int number : random_ints(20, -999999999, -1000)) expect_number(number);
}

CORRECTNESS_CHECK("a text has its characters reversed", 3) {
    for (const char* whole : {"ab", "abc", "a", "", "450", "no lemon"}) expect_text(whole);
    for (const int length : {6, 17, 60}) expect_text(random_text(length, "abcXYZ019 ,-"));
    expect_text(" two\nlines\t");
    expect_text(random_text(task_limit("length")));
}

CORRECTNESS_CHECK("each piece between separators is reversed on its own", 3) {
    expect_pieces("ab cd", ' ');
    expect_pieces("no lemon", ',');
    for (const char separator : {' ', ',', '/'})
        expect_pieces(random_text(4) + separator + random_text(1) + separator + random_text(5),
                      separator);
    expect_pieces("ab\tcd ef\ngh", ' ');
    expect_pieces("ab cd,ef gh", ',');
    expect_pieces(random_text(task_limit("length")), ',');
}

CORRECTNESS_CHECK("separators may be at the ends, or side by side", 1) {
    for (const char* whole : {"ab,", ",ab", "ab,,cd", ",", ""}) expect_pieces(whole, ',');
    for (const int length : {8, 20, 60}) expect_pieces(random_text(length, "abcd --"), '-');
    expect_pieces(random_text(task_limit("length"), "ab-"), '-');
}
