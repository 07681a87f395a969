#include "course/recorded.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "report/json.h"
#include "support/text.h"

namespace warpwise {
namespace {

using Timings = std::map<std::string, Json>;  ///< by ID.ROLE, for a check's first race, and by ID@LABEL.ROLE

/// Three significant figures; from 100 up, a whole number with commas between the thousands.
std::string rounded(double value) {
    constexpr double rounds_to_100 = 99.95;
    return value < rounds_to_100 ? fmt::format("{:#.3g}", value) : with_commas(std::llrint(value));
}

/// `words` is the text of a {bench} role, in one of the forms that docs/guides/authors.md lists.
std::string figure_for(const Json& record, const std::string& words) {
    Timings timings;
    for (const Json& entry : record.at("benchmarks")) {
        if (words == "card" && entry.at("device").is_string() && !entry["device"].get<std::string>().empty())
            return entry["device"];
        for (const Json& timing : entry.value("timings", Json::array())) {
            const std::string role = "." + timing.value("role", "");
            timings.emplace(entry.value("id", "") + role, timing);
            timings.emplace(entry.value("id", "") + "@" + timing.value("label", "") + role, timing);
        }
    }
    if (words == "toolkit") return record.at("toolkit");

    const std::vector<std::string_view> parts = split(words, ' ');
    const Json& first = timings.at(std::string(parts.front()));
    const double rate = first.at("rate");
    if (parts.back() == "ms") return rounded(first.at("seconds").get<double>() * 1e3) + " ms";
    if (parts.size() < 3) return rounded(rate) + (parts.back() == "bare" ? "" : " " + first.value("unit", ""));

    const double ratio = rate / timings.at(std::string(parts[2])).at("rate").get<double>();
    if (parts.back() != "%") return rounded(ratio) + " ×";
    constexpr double rounds_to_10_percent = 0.095;
    return fmt::format("{:.{}f}%", 100 * ratio, ratio < rounds_to_10_percent ? 1 : 0);
}

}  // namespace

std::string with_recorded_figures(const std::string& markdown, const fs::path& course_root) {
    const std::string opening = "{bench}`";
    const fs::path file = course_root / "benchmarks/recorded.json";
    const Json record =
        contains(markdown, opening) && fs::exists(file) ? Json::parse(read_file(file), nullptr, false) : Json();

    std::string text = markdown;
    while (contains(text, opening)) {
        const std::string words(between(text, opening, "`"));
        std::string figure = "(not recorded)";
        try {
            figure = figure_for(record, replace_all(words, "\n", " "));
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the site's build names what is missing
        }
        text.replace(text.find(opening), opening.size() + words.size() + 1, figure);
    }
    return text;
}

}  // namespace warpwise
