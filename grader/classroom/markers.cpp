#include "classroom/markers.h"

#include <algorithm>

#include "classroom/csv.h"
#include "classroom/enrolment.h"
#include "classroom/names.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

GivenMark mark_at(const Sheet& sheet, size_t row, const Assignment& assignment) {
    sheet.require_heading_for_each_cell(row);
    GivenMark mark{
        .student = sheet.cell(row, "student"), .comment = sheet.cell(row, "comment"), .place = sheet.place(row)};
    if (mark.student.empty()) throw Error(mark.place + ": it names no student");

    std::vector<std::string> parts;
    for (const auto& [part, weight] : assignment.parts) {
        if (lower_case(parts.emplace_back(part)) == lower_case(sheet.cell(row, "part"))) mark.part = part;
    }

    const std::string value = sheet.cell(row, "marks");
    if (mark.part.empty() && !(sheet.cell(row, "part").empty() && value.empty())) {
        throw Error(mark.place + ": \"" + sheet.cell(row, "part") + "\" is not a part of the assignment. " +
                    (parts.empty() ? "Give it a weight under [parts] in the assignment file."
                                   : "The parts are: " + join(parts, ", ")));
    }
    if (value.empty()) return mark;

    const double weight = assignment.parts.at(mark.part);
    const bool is_percentage = value.ends_with('%');
    const std::string_view digits = trim(std::string_view(value).substr(0, value.size() - (is_percentage ? 1 : 0)));
    const double number = to_number(std::string(digits)).value_or(-1);
    mark.marks = is_percentage ? number / 100 * weight : number;
    if (mark.marks < 0 || mark.marks > weight)
        throw Error(mark.place + ": the marks for " + mark.part + " must be from 0 to " + marks_text(weight) +
                    ", and are \"" + value + "\"");
    return mark;
}

void add_part(Standing& standing, const std::string& part, double weight, const std::vector<const GivenMark*>& theirs) {
    Standing::Item& item = standing.items.emplace_back(Standing::Item{.name = part, .marks = {0, weight}});
    const GivenMark* first = nullptr;
    for (const GivenMark* mark : theirs) {
        if (mark->part != part || !mark->marks) continue;
        if (first == nullptr) first = mark;
        item.marks.earned = *mark->marks;
        if (mark->marks == first->marks) continue;
        item.is_held = true;
        standing.flags.push_back(first->place + " and " + mark->place + " disagree about " + part +
                                 ", so they are held");
    }

    // Work that was handed in waits until somebody has marked this part.
    item.is_held |= first == nullptr && !standing.work.empty();
}

}  // namespace

std::vector<GivenMark> read_marks(const std::string& bytes, const std::string& name, const Assignment& assignment) {
    const auto is_header = [](const Sheet::Row& row) {
        return has_cell(row, "student") &&
               ((has_cell(row, "part") && has_cell(row, "marks")) || (has_cell(row, "comment") && row.size() == 2));
    };
    const Sheet sheet(bytes, name, is_header, "student, part, marks and comment");

    std::vector<GivenMark> marks;
    for (size_t row = 1; row < sheet.rows().size(); ++row) {
        if (!join(sheet.rows()[row], "").empty()) marks.push_back(mark_at(sheet, row, assignment));
    }
    return marks;
}

void add_parts(const Assignment& assignment, const std::vector<GivenMark>& marks, std::vector<Standing>& standings,
               std::vector<std::string>& warnings) {
    std::map<const Standing*, std::vector<const GivenMark*>> own;
    for (const GivenMark& mark : marks) {
        Standing* standing = student_called(standings, mark.student, mark.place);
        if (standing == nullptr) {
            warnings.push_back(mark.place + " was not applied: nobody in the class has the id, email or name " +
                               mark.student);
            continue;
        }

        own[standing].push_back(&mark);
        const std::string comment = (mark.part.empty() ? "" : mark.part + ": ") + mark.comment;
        if (!mark.comment.empty() && std::ranges::count(standing->comments, comment) == 0)
            standing->comments.push_back(comment);
    }

    for (const auto& [part, weight] : assignment.parts) {
        for (Standing& standing : standings) add_part(standing, part, weight, own[&standing]);
    }
}

}  // namespace warpwise
