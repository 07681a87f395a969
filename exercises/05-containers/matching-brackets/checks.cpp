#include <warpwise/checks.h>

#include "matching_brackets.h"

using namespace warpwise;

namespace {

const std::string openers = "([{";
const std::string closers = ")]}";

void expect_verdict(const std::string& passage, bool expected) {
    given("the text " + show(passage));
    expect_equal(brackets_match(passage), expected);
}

/// Properly paired brackets, of random kinds and nesting.
std::string random_matched(int pairs) {
    if (pairs == 0) return "";
    const int kind = random_int(0, 2);
    const int inside = random_int(0, pairs - 1);
    const std::string first = openers[kind] + random_matched(inside) + closers[kind];
    return first + random_matched(pairs - 1 - inside);
}

/// The passage with `piece` put in at a random place.
std::string with_inserted(std::string passage, const std::string& piece) {
    return passage.insert(random_int(0, static_cast<int>(passage.size())), piece);
}

/// Tries brackets that lie one inside another, and then spoils the outermost pair.
void expect_nest(size_t depth) {
    std::string nest = "(" + random_text(depth - 1, openers);
    for (size_t i = depth; i > 0; --i) nest += closers[openers.find(nest[i - 1])];
    given(text(depth, " pairs, each inside the last: ", show(nest)));
    expect_equal(brackets_match(nest), true);
    for (const char closer : {']', '}'}) {
        nest.back() = closer;
        given(text(depth, " pairs, each inside the last, but the first '(' is closed by ", closer));
        expect_equal(brackets_match(nest), false);
    }
}

}  // namespace

// Every check has texts of both sorts, so that a fixed answer earns nothing.

CORRECTNESS_CHECK("a bracket is closed only by its own kind", 2) {
    for (const char opener : openers) {
        for (const char closer : closers) {
            expect_verdict({opener, closer}, openers.find(opener) == closers.find(closer));
        }
    }
}

CORRECTNESS_CHECK("the bracket opened last must be closed first", 3) {
    for (const char* passage : {"([])", "()[]", "{[()]}", "{()[]}"}) expect_verdict(passage, true);
    for (const char* passage : {"([)]", "{(})", "[{]}", "([{}{)}]"}) expect_verdict(passage, false);
    for (const int pairs : {3, 5, 10, 25}) {
        expect_verdict(random_matched(pairs), true);
        expect_verdict(with_inserted(random_matched(pairs), "[(])"), false);
    }
    for (const long long depth : {40LL, 300LL, task_limit("length") / 2}) expect_nest(depth);
}

CORRECTNESS_CHECK("a bracket that is never closed does not match", 2) {
    for (const int pairs : {0, 1, 2, 6, 20}) {
        const std::string matched = random_matched(pairs);
        for (const char opener : openers) expect_verdict(with_inserted(matched, {opener}), false);
        if (pairs > 0) expect_verdict(matched, true);
    }
}

CORRECTNESS_CHECK("a closing bracket with nothing to close does not match", 2) {
    for (const char* passage : {")", "]", "}", "())", ")(", "[]][[]"})
        expect_verdict(passage, false);
    for (const int pairs : {1, 2, 6, 20}) {
        const std::string matched = random_matched(pairs);
        for (const char closer : closers) expect_verdict(with_inserted(matched, {closer}), false);
        expect_verdict(matched, true);
    }
}

CORRECTNESS_CHECK("only brackets matter, and a text with none matches", 1) {
    for (const char* passage : {"", "x", "a < b", "(>)", "f(a[i], {1, 2})"})
        expect_verdict(passage, true);
    for (const char* passage : {"f(x]", "\"(\""}) expect_verdict(passage, false);
    for (const int pairs : {1, 4, 12}) {
        std::string passage = random_matched(pairs);
        for (int i = 0; i < 2 * pairs; ++i) {
            passage = with_inserted(passage, random_text(1, "az09 \n<>'\"*\\|;"));
        }
        expect_verdict(passage, true);
        expect_verdict(with_inserted(passage, "(x]"), false);
    }
    for (char other = ' '; other <= '~'; ++other) {
        if ((openers + closers).find(other) != std::string::npos) continue;
        expect_verdict({'(', other, ')'}, true);
        expect_verdict({other, '[', other}, false);
    }
    for (const char* passage : {"(café)", "[crème]"}) expect_verdict(passage, true);
}
