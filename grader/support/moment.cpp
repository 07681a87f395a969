#include "support/moment.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <ctime>
#include <vector>

#include "support/text.h"

namespace warpwise {
namespace {

/// How each month's names begin.
constexpr std::array<std::string_view, 12> months{"jan ene", "feb fév",  "mar mär mrz", "apr avr abr",
                                                  "may mai", "jun juin", "jul juil",    "aug aoû ago",
                                                  "sep",     "oct okt",  "nov",         "dec déc dez dic"};

int month_of(const std::string& word) {
    for (size_t month = 0; month < months.size(); ++month) {
        for (const std::string_view start : split(months[month], ' ')) {
            if (word.starts_with(start)) return static_cast<int>(month) + 1;
        }
    }
    return 0;
}

/// The runs of digits, and the runs of letters in lower case.
struct DateParts {
    explicit DateParts(std::string_view text) {
        std::vector<std::string>* last = nullptr;
        for (const unsigned char c : replace_all(std::string(text), "\u202F", " ")) {
            std::vector<std::string>* list = std::isdigit(c) != 0                ? &numbers
                                             : std::isalpha(c) != 0 || c >= 0x80 ? &words
                                                                                 : nullptr;
            if (list != nullptr && list != last) list->emplace_back();
            if (list != nullptr) list->back() += static_cast<char>(std::tolower(c));
            last = list;
        }
    }

    int number(size_t i) const { return i < numbers.size() ? to_int(numbers[i]).value_or(-1) : 0; }
    bool has(const char* word) const { return std::ranges::count(words, word) > 0; }

    std::vector<std::string> numbers;
    std::vector<std::string> words;
};

std::optional<int> offset_in(std::string_view text) {
    if (text.ends_with('Z') || text.ends_with("UTC")) return 0;
    const size_t sign = text.find_last_of("+-");
    if (sign == text.npos || sign < text.find(':')) return std::nullopt;
    const std::string digits = replace_all(std::string(text.substr(sign + 1)), ":", "");
    const std::optional<int> offset = digits.size() == 4 ? to_int(digits) : std::nullopt;
    if (!offset) return std::nullopt;
    return (text[sign] == '-' ? -60 : 60) * (*offset / 100 * 60 + *offset % 100);
}

std::optional<Moment> with_named_month(const DateParts& parts) {
    // The last word that may be a month is: "mardi" and "martes" come before it.
    int month = 0;
    for (const std::string& word : parts.words) month = month_of(word) != 0 ? month_of(word) : month;

    const bool is_run_together = parts.numbers.size() == 3;
    int hour = is_run_together ? parts.number(2) / 100 : parts.number(2);
    if (parts.has("am") || parts.has("pm")) hour = hour % 12 + (parts.has("pm") ? 12 : 0);
    return moment_of(parts.number(1), month, parts.number(0), hour,
                     is_run_together ? parts.number(2) % 100 : parts.number(3), parts.number(4));
}

std::tm fields_of(const Moment& moment) {
    const time_t seconds = moment.wall_seconds;
    std::tm fields{};
    gmtime_r(&seconds, &fields);
    return fields;
}

}  // namespace

std::optional<Moment> moment_of(int year, int month, int day, int hour, int minute, int second) {
    if (year < 1970 || year > 9999) return std::nullopt;
    std::tm fields{.tm_sec = second,
                   .tm_min = minute,
                   .tm_hour = hour,
                   .tm_mday = day,
                   .tm_mon = month - 1,
                   .tm_year = year - 1900};
    const time_t seconds = timegm(&fields);
    const bool is_as_given =
        fields.tm_mon == month - 1 && fields.tm_mday == day && fields.tm_hour == hour && fields.tm_min == minute;
    return is_as_given ? std::optional(Moment{seconds}) : std::nullopt;
}

std::optional<Moment> read_moment(std::string_view text) {
    const DateParts parts(text);
    if (parts.numbers.size() < 3) return std::nullopt;
    if (parts.numbers[0].size() != 4) return with_named_month(parts);
    if (parts.numbers.size() < 5) return std::nullopt;

    const std::optional<int> offset = offset_in(trim(text));
    const bool has_seconds =
        !offset || std::ranges::count(text.substr(0, text.find_first_of("+-", text.find(':'))), ':') > 1;
    std::optional<Moment> moment = moment_of(parts.number(0), parts.number(1), parts.number(2), parts.number(3),
                                             parts.number(4), has_seconds ? parts.number(5) : 0);
    if (moment) moment->utc_offset = offset;
    return moment;
}

std::string moment_text(const Moment& moment) {
    const std::tm fields = fields_of(moment);
    std::array<char, 32> text{};
    std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &fields);
    return text.data();
}

int64_t seconds_after(const Moment& due, const Moment& moment) {
    if (!moment.utc_offset) return moment.wall_seconds - due.wall_seconds;
    std::tm local = fields_of(due);
    local.tm_isdst = -1;
    return moment.wall_seconds - *moment.utc_offset -
           (due.utc_offset ? due.wall_seconds - *due.utc_offset : std::mktime(&local));
}

}  // namespace warpwise
