#include "classroom/moodle_words.h"

#include <algorithm>

#include "classroom/names.h"
#include "support/text.h"

namespace warpwise::moodle {
namespace {

bool mentions(const std::string& text, std::initializer_list<const char*> words) {
    return std::ranges::any_of(
        words, [&](const char* word) { return contains(" " + lower_case(text), " " + std::string(word)); });
}

int64_t seconds_in(std::string_view unit) {
    constexpr int64_t seconds_per_minute = 60, seconds_per_hour = 3600, days_per_year = 365;

    const std::string word(unit);
    if (mentions(word, {"year", "jahr", "an", "año"})) return days_per_year * seconds_per_day;
    if (mentions(word, {"day", "tag", "jour", "día"})) return seconds_per_day;
    if (mentions(word, {"h", "stunde"})) return seconds_per_hour;
    return mentions(word, {"min"}) ? seconds_per_minute : 1;
}

int64_t duration_in(std::string_view phrase) {
    const std::vector<std::string_view> words = split(phrase, ' ');
    int64_t seconds = 0;
    for (size_t i = 0; i + 1 < words.size(); ++i) seconds += to_int(words[i]).value_or(0) * seconds_in(words[i + 1]);
    return seconds;
}

}  // namespace

bool is_draft(const std::string& status) { return mentions(status, {"draft", "entwurf", "brouillon", "borrador"}); }

Arrival arrival_of(const std::string& status, const std::string& modified) {
    Arrival arrival{.at = read_moment(modified)};
    for (const std::string_view phrase : split(status, '-')) {
        if (!mentions(std::string(phrase), {"late", "zu spät", "verspätet", "retard", "después", "tarde", "retraso"}))
            continue;
        arrival.is_late = true;
        if (const int64_t seconds = duration_in(phrase); seconds > 0) arrival.seconds_late = seconds;
    }

    // Where Moodle has granted an extension, it knows better than a time would tell.
    if (mentions(status, {"extension", "verlängerung", "fristverlängerung", "abgabeende verlängert", "prolongation",
                          "prórroga", "extensión"})) {
        arrival.at.reset();
        if (!arrival.is_late) arrival.seconds_late = 0;
    }
    return arrival;
}

}  // namespace warpwise::moodle
