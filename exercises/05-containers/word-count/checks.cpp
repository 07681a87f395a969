#include <warpwise/checks.h>

#include "word_count.h"

using namespace warpwise;

namespace {

using Counts = std::map<std::string, int>;

Counts expected_counts(const std::string& passage) {
    const char* white = " \t\n\r\v\f";
    Counts counts;
    for (size_t start = passage.find_first_not_of(white); start != std::string::npos;) {
        const size_t end = passage.find_first_of(white, start);
        ++counts[passage.substr(start, end - start)];
        start = passage.find_first_not_of(white, end);
    }
    return counts;
}

void expect_counts_of_whole(const std::string& passage) {
    given(text("the text ", show(passage), ", of size ", passage.size()));
    expect_equal(word_count(passage), expected_counts(passage));
}

/// Shows the shortest part of the passage that is miscounted.
void expect_counts_of(const std::string& passage) {
    const auto is_miscounted = [](const std::string& candidate) {
        given("the text " + show(candidate));
        return word_count(candidate) != expected_counts(candidate);
    };
    const std::string smallest = shrink(passage, is_miscounted);
    given("the text " + show(smallest));
    expect_equal(word_count(smallest), expected_counts(smallest));
}

/// Words from a small vocabulary, so that they repeat.
std::string random_passage(int words, const std::string& letters, const std::string& gaps) {
    std::vector<std::string> vocabulary(1 + words / 3);
    for (std::string& word : vocabulary) word = random_text(random_int(1, 4), letters);
    std::string passage = random_choice(vocabulary);
    for (int i = 1; i < words; ++i) {
        passage += random_text(gaps.size() == 1 ? 1 : random_int(1, 3), gaps);
        passage += random_choice(vocabulary);
    }
    return passage;
}

}  // namespace

CORRECTNESS_CHECK("a text with no words gives an empty map", 0) {
    for (const char* passage : {"", " ", " \t\n "}) expect_counts_of(passage);
}

CORRECTNESS_CHECK("each word is counted as often as it appears", 4) {
    for (const int words : {1, 2, 5, 30, 200})
        expect_counts_of(random_passage(words, "abcdef", " "));
    const size_t length = task_limit("length");
    std::string repeated;
    while (repeated.size() < length) repeated += "a ";
    expect_counts_of_whole(repeated);
    expect_counts_of_whole(random_text(length, "abcdef "));
    expect_counts_of_whole(random_text(length));
}

CORRECTNESS_CHECK("any run of spaces, tabs and line ends separates words", 3) {
    for (const int words : {1, 2, 10, 60}) {
        expect_counts_of(random_passage(words, "abcdef", " \t\n"));
        expect_counts_of(random_text(2, " \t\n") + random_passage(words, "abc", " \t\n") + " \n");
    }
}

CORRECTNESS_CHECK("capitals, digits and punctuation are part of a word", 2) {
    expect_counts_of("Cat cat cat,");
    for (const int words : {3, 60}) expect_counts_of(random_passage(words, "aAbB7,.'-", " "));
    for (char c = '!'; c <= '~'; ++c) expect_counts_of({'a', c, 'b', ' ', c});
    expect_counts_of_whole("café caf voilà café");
}
