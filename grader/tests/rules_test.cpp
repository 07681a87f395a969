#include <random>

#include "course/solution.h"
#include "grading/score.h"
#include "harness/race_rule.h"
#include "support/error.h"
#include "tests/fixture.h"

using namespace warpwise;

TEST_CASE("a reference gives both versions of its file") {
    const std::string marked = "a\n  // @solution\n  b\n  // @starter\n  // // TODO\n  //\n  //     c\n  // @end\nd\n";
    CHECK(extract(marked, Version::reference, "f") == "a\n  b\nd\n");
    CHECK(extract(marked, Version::starter, "f") == "a\n  // TODO\n\n      c\nd\n");
}

TEST_CASE("misplaced markers are reported with their line") {
    CHECK_THROWS_WITH(extract("// @solution\nx\n", Version::starter, "f"), "f:2: the file ends with an @end missing");
    CHECK_THROWS_WITH(extract("x\n// @solutoin\n", Version::starter, "f"),
                      "f:2: the markers are @solution, @starter and @end");
    CHECK_THROWS_AS(extract("// @starter\ncode\n// @end\n", Version::starter, "f"), Error);
}

TEST_CASE("text is decoded however it was saved") {
    using namespace std::string_literals;
    CHECK(decode_text("\xEF\xBB\xBFx\r\ny\rz") == "x\ny\nz");
    CHECK(decode_text("\xFF\xFEx\0\xE9\0\r\0\n\0"s) == "xé\n");
    CHECK(decode_text("\xFE\xFF\0x\xD8\x3D\xDE\x00"s) == "x😀");
    CHECK_FALSE(decode_text("\177ELF\2\1\0\0"s));
    CHECK(decode_text("") == "");
    CHECK(decode_text("\xFF\xFE") == "");
    CHECK(decode_text("\xFF\xFEx\0\x01\xDC"s).has_value());  // half of a surrogate pair
    CHECK(to_utf8("\xC9mile M\xFCller") == "Émile Müller");
    CHECK(to_utf8("caf\xE9") == "café");
    CHECK(to_utf8("café") == "café");
    CHECK(to_utf8("").empty());
    CHECK(valid_utf8("é\x1B\xC3") == "é\x1B\uFFFD");
    CHECK(printable("é\x1B\n\xC2\x9B\xC3") == "é\uFFFD\n\uFFFD\uFFFD");
}

TEST_CASE("any bytes become valid text with no terminal escapes") {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string bytes(random() % 12, ' ');
        for (char& byte : bytes) byte = static_cast<char>(random());
        const std::string shown = printable(bytes);
        REQUIRE_NOTHROW(Json(shown).dump());
        REQUIRE((!contains(shown, "\x1B") && !contains(shown, "\xC2\x9B") && printable(shown) == shown));
    }
}

TEST_CASE("points follow gates, correctness and what was measured") {
    const auto scored = [](CheckStatus gate, CheckStatus second) {
        Result result{.checks = {{"gate", CheckKind::correctness, 0, gate},
                                 {"first", CheckKind::correctness, 1, CheckStatus::passed},
                                 {"second", CheckKind::correctness, 2, second},
                                 {"technique", CheckKind::technique, 4, CheckStatus::passed},
                                 {"speed", CheckKind::speed, 8, CheckStatus::skipped, true}}};
        add_up(result);
        CHECK(result.max_score == 7);
        CHECK(result.unmeasured_points == 8);
        return result.score;
    };
    CHECK(scored(CheckStatus::passed, CheckStatus::passed) == 7);
    CHECK(scored(CheckStatus::passed, CheckStatus::failed) == 1);
    CHECK(scored(CheckStatus::failed, CheckStatus::passed) == 0);
}

TEST_CASE("a speed threshold is the geometric mean of the baseline and a sound answer") {
    using namespace harness;
    const auto rule = [](const std::vector<double>& rates, double baseline = 10) {
        return rule_on(rates, baseline, 2000, 0.5, 1.5);
    };
    CHECK(rule({500}).threshold == doctest::Approx(100));
    CHECK(rule({101, 102, 103}).verdict == SpeedVerdict::fast_enough);
    CHECK(rule({99, 98, 2500}).verdict == SpeedVerdict::too_slow);
    CHECK(rule({3001}).verdict == SpeedVerdict::beyond_the_hardware);
    CHECK(rule({700}, 720).verdict == SpeedVerdict::too_close_to_call);
    CHECK(rule({100}, 710).verdict == SpeedVerdict::too_slow);
    CHECK(rule({120, 130, 140}).clear_of_noise);
    CHECK_FALSE(rule({80, 130, 140}).clear_of_noise);
}

TEST_CASE("where the baseline is too near the ceiling, an answer well below it still fails") {
    using namespace harness;
    const auto rule = [](const std::vector<double>& rates) { return rule_on(rates, 800, 2000, 0.5, 1.5); };
    CHECK(rule({400}).verdict == SpeedVerdict::below_the_baseline);
    CHECK(rule({400}).threshold == doctest::Approx(600));
    CHECK(rule({400}).clear_of_noise);
    CHECK(rule({610}).verdict == SpeedVerdict::too_close_to_call);
    CHECK(rule({300, 790, 800}).verdict == SpeedVerdict::too_close_to_call);
    CHECK_FALSE(rule({300, 590, 800}).clear_of_noise);
}
