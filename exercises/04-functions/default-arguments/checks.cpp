#include <warpwise/checks.h>

#include "default_arguments.h"

using namespace warpwise;

namespace {

std::string padded(const std::string& heading, int width, char fill) {
    const int spare = width - static_cast<int>(heading.size());
    if (spare <= 0) return heading;
    return std::string(spare / 2, fill) + heading + std::string(spare - spare / 2, fill);
}

/// A template, so that a call that the header does not allow fails one check and not the build.
template <class... Rest>
void expect_call(const std::string& expected, const std::string& heading, Rest... rest) {
    given(text("centred(", show(heading), (", " + show(rest))..., ")"));
    if constexpr (requires { centred(heading, rest...); }) {
        expect_equal(centred(heading, rest...), expected);
    } else if constexpr (sizeof...(rest) == 2) {
        fail("default_arguments.h must declare centred(const std::string&, int, char).");
    } else {
        fail(
            "This call would not compile. Callers see only default_arguments.h, so the default "
            "values belong in the declaration there, and exactly one declaration must fit.");
    }
}

void expect_centred(const std::string& heading, int width, char fill) {
    expect_call(padded(heading, width, fill), heading, width, fill);
}

}  // namespace

CORRECTNESS_CHECK("the text is centred between fill characters", 2) {
    expect_centred("Menu", 8, '*');
    for (const int length : {1, 0, 5, 20})
        expect_centred(random_text(length), length + 2 * random_int(1, 9),
                       random_text(1, "-=.#")[0]);
    expect_centred(" tea for two  ", 20, '*');
    expect_centred("*a*", 7, '*');
    expect_centred("Menu", static_cast<int>(task_limit("width")), '*');
}

CORRECTNESS_CHECK("an odd fill character goes on the right", 2) {
    expect_centred("Tea", 8, '-');
    expect_centred("Tea", 4, '-');
    for (const int length : {1, 0, 4, 21})
        expect_centred(random_text(length), length + 2 * random_int(1, 9) + 1, '*');
}

CORRECTNESS_CHECK("a text that fills the width comes back unchanged", 0) {
    expect_centred("Menu", 4, '*');
    expect_centred("Menu", 3, '*');
    expect_centred("Breakfast", 4, '*');
    expect_centred("", 0, '*');
    expect_centred(random_text(random_int(13, 30)), 0, '*');
}

CORRECTNESS_CHECK("the fill may be left out, and is then a space", 2) {
    expect_call(" Menu ", "Menu", 6);
    for (const int width : {9, 2, random_int(13, 40)}) {
        const std::string heading = random_text(random_int(2, 6));
        expect_call(padded(heading, width, ' '), heading, width);
    }
}

CORRECTNESS_CHECK("the width may be left out too, and is then 12", 2) {
    for (const int length : {4, 1, 0, 11, 15}) {
        const std::string heading = random_text(length);
        expect_call(padded(heading, 12, ' '), heading);
    }
}
