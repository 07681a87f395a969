#include "classroom/feedback.h"

#include <fmt/core.h>

#include "classroom/html.h"
#include "classroom/names.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr size_t divider_width = 72;

/// An item that is held counts for nothing once the whole has been overridden.
std::string item_text(const Standing& standing, const Standing::Item& item) {
    if (item.is_held && !standing.is_held) return "not marked";
    return score_text(item, item.marks) + (item.medal.empty() ? "" : " (" + item.medal + ")");
}

std::vector<std::string> remarks_on(const Standing& standing) {
    std::vector<std::string> remarks;
    if (standing.work.empty()) remarks.emplace_back("No files of yours were found.");
    for (const std::string& adjustment : standing.adjustments) remarks.push_back("Adjusted: " + adjustment);
    for (const std::string& comment : standing.comments) remarks.push_back("From your marker: " + comment);
    return remarks;
}

}  // namespace

Feedback feedback_for(const Standing& standing, const std::string& title, const std::vector<std::string>& verdicts) {
    const std::string score = standing.student.name + ": " + score_text(standing, standing.total);
    std::string text = title + "\n" + score + "\n\n";
    std::string body = "<p class=\"verdict\">" + escaped(score) + "</p>\n<table class=\"sortable\">\n";
    for (const Standing::Item& item : standing.items) {
        text += fmt::format("  {:<24} {}\n", item.name, item_text(standing, item));
        body +=
            "<tr><th scope=\"row\">" + escaped(item.name) + "</th><td>" + item_text(standing, item) + "</td></tr>\n";
    }
    body += "</table>\n";

    for (const std::string& remark : remarks_on(standing)) {
        text += "\n" + remark + "\n";
        body += "<p>" + replace_all(escaped(remark), "\n", "<br>") + "</p>\n";
    }

    for (size_t i = 0; i < verdicts.size(); ++i) {
        text += "\n" + std::string(divider_width, '-') + "\n" + verdicts[i];
        body += "<h2>" + escaped(standing.items[i].name) + "</h2>\n<pre>" + escaped(verdicts[i]) + "</pre>\n";
    }
    return {printable(text), page_of(title, body)};
}

std::string comment_for(const Standing& standing) {
    std::vector<std::string> items;
    items.reserve(standing.items.size());
    for (const Standing::Item& item : standing.items) items.push_back(item.name + " " + item_text(standing, item));
    const std::string summary =
        score_text(standing, standing.total) + " (" + join(items, ", ") + "). " + join(remarks_on(standing), " ");
    return "Warpwise: " + escaped(replace_all(std::string(trim(summary)), "\n", " "));
}

std::optional<std::pair<std::string, std::string>> returned_file(const Feedback& feedback, const Person& uploader,
                                                                 Platform platform, long long last_upload) {
    // Both split the name at its underscores, and take the first number for the student's.
    const std::string name = replace_all(uploader.name, "_", " ");
    if (platform == Platform::moodle && is_digits(uploader.id))
        return std::pair{name + "_" + uploader.id + "_assignsubmission_file_/feedback.html", feedback.page};
    if (platform != Platform::canvas || last_upload == 0) return std::nullopt;

    // Canvas may show it under the name of the student's own file, where only plain text can be read.
    std::string owner = is_digits(name) ? "group" : replace_all(name, " ", "");
    if (uploader.name == "anonymous") owner = "anon";
    return std::pair{fmt::format("{}_{}_{}_feedback.txt", owner, uploader.id, last_upload), feedback.text};
}

}  // namespace warpwise
