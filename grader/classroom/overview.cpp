#include "classroom/overview.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "classroom/html.h"
#include "classroom/names.h"
#include "process/machine.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr size_t most_mistakes = 3;

std::string cell(const std::string& text) { return "<td>" + escaped(text) + "</td>"; }

std::string table(const std::string& title, const std::vector<std::string>& headings, const std::string& rows) {
    if (rows.empty()) return "";
    std::string head;
    for (const std::string& heading : headings)
        head += "<th scope=\"col\"><button>" + escaped(heading) + "</button></th>";
    return fmt::format(
        "<h2>{0}</h2>\n<div class=\"scroll\" tabindex=\"0\" role=\"group\" aria-label=\"{0}\"><table "
        "class=\"sortable\">"
        "<thead><tr>{1}</tr></thead><tbody>\n{2}</tbody></table></div>\n",
        title, head, rows);
}

std::string exercise_row(const std::vector<Standing>& standings, size_t index) {
    std::map<std::string, size_t> counts;
    size_t handed_in = 0;
    size_t passed = 0;
    for (const Standing& standing : standings) {
        const Standing::Item& item = standing.items[index];
        if (item.status == "missing") continue;
        ++handed_in;
        passed += item.status == "passed" ? 1 : 0;
        if (!item.mistake.empty()) ++counts[item.mistake];
    }

    std::vector<std::pair<std::string, size_t>> mistakes(counts.begin(), counts.end());
    std::stable_sort(mistakes.begin(), mistakes.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    std::vector<std::string> commonest;
    for (size_t i = 0; i < std::min(most_mistakes, mistakes.size()); ++i)
        commonest.push_back(fmt::format("{} × {}", mistakes[i].second, mistakes[i].first));

    const size_t rounded_percent = handed_in == 0 ? 0 : (200 * passed + handed_in) / (2 * handed_in);
    return "<tr>" + cell(standings[0].items[index].name) + cell(std::to_string(handed_in)) +
           cell(std::to_string(passed)) + cell(handed_in == 0 ? "" : fmt::format("{}%", rounded_percent)) +
           cell(join(commonest, "\n")) + "</tr>\n";
}

std::string student_row(const Standing& standing) {
    const auto marks = [](const auto& marked, const Marks& of) {
        if (marked.is_excused) return cell("excused");
        return cell(marked.is_held ? "held" : marks_text(of.earned));
    };

    std::string row =
        fmt::format("<tr><td><a href=\"students/{}/feedback.html\">{}</a></td>",
                    escaped(folder_name(standing.student.id)),
                    escaped(standing.student.name.empty() ? standing.student.id : standing.student.name)) +
        cell(standing.student.id) + marks(standing, standing.total) + cell(marks_text(standing.total.possible));
    for (const Standing::Item& item : standing.items) row += marks(item, item.marks);

    std::string note = standing.arrival.is_late ? "late\n" : "";
    if (standing.work.empty()) note = "handed in nothing\n";
    for (const Standing::Item& item : standing.items) {
        if (!item.medal.empty()) note += item.name + ": " + item.medal + "\n";
    }
    return row + cell(note + join(standing.adjustments, "\n")) + "</tr>\n";
}

/// As percentages, since an excusal changes the maximum.
std::string distribution(const std::vector<Standing>& standings) {
    constexpr size_t bands = 10;
    constexpr size_t band_width = 100 / bands;
    constexpr double rounding_slack = 1e-9;  // keeps a score on a boundary in the band above

    std::vector<double> scores;
    for (const Standing& standing : standings) {
        if (standing.has_result() && !standing.is_held && !standing.is_excused)
            scores.push_back(100 * standing.total.earned / standing.total.possible);
    }
    if (scores.empty()) return "";

    std::ranges::sort(scores);
    std::array<size_t, bands> counts{};
    for (const double score : scores)
        ++counts[std::min(bands - 1, static_cast<size_t>(score / band_width + rounding_slack))];

    std::string bars;
    for (size_t band = bands; band-- > 0;) {
        const size_t from = band * band_width;
        bars +=
            fmt::format("<tr><th scope=\"row\">{}</th><td>{}</td><td><div style=\"width:{}%\"></div></td></tr>\n",
                        band == bands - 1 ? "90% or more" : fmt::format("{}% to under {}%", from, from + band_width),
                        counts[band], 100 * counts[band] / std::ranges::max(counts));
    }

    const double mean = std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(scores.size());
    const double median = (scores[(scores.size() - 1) / 2] + scores[scores.size() / 2]) / 2;
    return fmt::format(
        "<h2>Distribution</h2>\n<p>Mean {}%, median {}%, from {}% to {}%.</p>\n<p class=\"faint\">Scores counted: {}. "
        "Those who are held or excused, or "
        "handed in nothing, are left out.</p>\n<table class=\"bars\">\n{}</table>\n",
        marks_text(mean), marks_text(median), marks_text(scores.front()), marks_text(scores.back()), scores.size(),
        bars);
}

}  // namespace

std::string render_overview(const Summary& summary, const Assignment& assignment,
                            const std::map<std::string, std::string>& unmatched) {
    const std::vector<Standing>& standings = summary.standings;
    std::string warnings, exercises, students, flags, absent, ungraded;
    for (const std::string& warning : summary.warnings)
        warnings += "<p class=\"mistake warning\">" + escaped(warning) + "</p>\n";
    for (size_t i = 0; i < assignment.exercises.size(); ++i) exercises += exercise_row(standings, i);
    for (const Standing& standing : standings) {
        const std::string who = "<tr>" + cell(standing.student.name) + cell(standing.student.id);
        students += student_row(standing);
        for (const std::string& flag : standing.flags) flags += who + cell(flag) + "</tr>\n";
        if (standing.work.empty()) absent += who + cell(standing.student.email) + "</tr>\n";
    }
    for (const auto& [path, why] : unmatched) ungraded += "<tr>" + cell(path) + cell(why) + "</tr>\n";

    std::vector<std::string> headings{"name", "id", "score", "out of"};
    for (const Standing::Item& item : standings.front().items) headings.push_back(item.name);
    headings.emplace_back("notes");
    return page_of(
        assignment.title,
        fmt::format("<p class=\"faint\">Students: {}. Sandbox: {}. A heading sorts its table.</p>\n", standings.size(),
                    escaped(summary.sandbox)) +
            warnings + table("To look at", {"name", "id", "why"}, flags) + distribution(standings) +
            table("Exercises", {"exercise", "handed in", "passed", "pass rate", "commonest mistakes"}, exercises) +
            table("Scores", headings, students) + table("Handed in nothing", {"name", "id", "email"}, absent) +
            table("Files that were not graded", {"file", "why"}, ungraded) + "<script>" +
            read_file(runtime_folder() / "page/sort.js") + "</script>");
}

}  // namespace warpwise
