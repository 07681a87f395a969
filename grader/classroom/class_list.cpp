#include "classroom/class_list.h"

#include <algorithm>

#include "classroom/moodle_words.h"
#include "classroom/names.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

using Row = Sheet::Row;
using Headings = std::initializer_list<const char*>;

const Headings id_headings{"id",
                           "student id",
                           "student_id",
                           "sid",
                           "student number",
                           "id number",
                           "orgdefinedid",
                           "org defined id",
                           "sis user id",
                           "sis login id",
                           "integration id",
                           "username",
                           "user",
                           "login",
                           "github",
                           "matrikelnummer",
                           "matricule"};
const Headings email_headings{"email", "e-mail", "email address"};
const Headings name_headings{"student", "name", "full name"};

bool has_any(const Row& row, Headings headings) {
    return std::ranges::any_of(headings, [&](const char* heading) { return has_cell(row, heading); });
}

std::optional<Platform> platform_of(const Row& row, const std::string& column) {
    const auto is_blackboards = [](const std::string& cell) {
        return contains(cell, "] |") || contains(cell, "[Total Pts");
    };
    const auto is_bracketed = [](const std::string& cell) { return cell.ends_with(')'); };

    const bool has_canvas_columns = has_cell(row, "id") && has_any(row, {"student", "lastname"}) && row.size() > 2;
    if (has_canvas_columns && !has_any(row, email_headings)) return Platform::canvas;
    if (has_cell(row, "end-of-line indicator") || has_cell(row, "orgdefinedid")) return Platform::brightspace;
    if (row.size() > 1 && std::ranges::any_of(row, is_blackboards)) return Platform::blackboard;

    const auto is_moodles = [&](const std::string& heading) { return has_cell(row, heading); };
    const bool has_grade_column = std::ranges::any_of(moodle::grade_headings, is_moodles) ||
                                  (!column.empty() && has_cell(row, lower_case(column)));
    const bool has_worksheet_shape = row.size() > 5 && std::ranges::any_of(row, is_bracketed);
    if (row.size() > 2 && (has_grade_column || has_worksheet_shape)) return Platform::moodle;

    if (has_any(row, id_headings) || has_any(row, email_headings) || has_any(row, name_headings)) return Platform::none;
    return std::nullopt;
}

/// A file with one column passes under any separator, and so does a line that has not been split.
bool is_row_of_headings(const Row& row, const std::string& column) {
    return platform_of(row, column) && !(row.size() == 1 && row[0].find_first_of(",;\t") != row[0].npos);
}

template <class Names>
std::optional<size_t> column_among(const Sheet& sheet, const Names& headings) {
    for (const auto& heading : headings) {
        if (const std::optional<size_t> found = sheet.column(heading)) return found;
    }
    return std::nullopt;
}

template <class Names>
std::string cell_among(const Sheet& sheet, size_t row, const Names& headings) {
    const std::optional<size_t> found = column_among(sheet, headings);
    return found ? sheet.rows()[row][*found] : "";
}

/// Brightspace puts # before an id, so that a spreadsheet keeps its zeros.
std::string plain_id(const std::string& cell) { return cell.substr(cell.starts_with('#') ? 1 : 0); }

/// With the first of its ids, or else its email or its name, as the id.
Member member_at(const Sheet& sheet, size_t row) {
    Member member{.row = row};
    Person& person = member.person;
    const std::string family = cell_among(sheet, row, Headings{"lastname", "last name", "surname", "family name"});
    const std::string given = cell_among(sheet, row, Headings{"firstname", "first name", "given name"});
    if (family.empty()) {
        person.name = cell_among(sheet, row, name_headings);
    } else {
        person.name = given.empty() ? family : family + ", " + given;
    }

    std::vector<std::string> ids;
    for (const char* heading : id_headings) ids.push_back(plain_id(sheet.cell(row, heading)));
    for (const std::string& cell : sheet.rows()[row]) {
        if (person.email.empty() && contains(cell, "@") && !contains(cell, " "))
            ids.push_back(person.email = plain_id(cell));
    }
    std::erase(ids, "");
    for (const std::string& id : ids) member.other_ids.insert(lower_case(id));
    person.id = ids.empty() ? person.name : ids.front();
    return member;
}

void read_canvas(ClassList& list) {
    const Sheet& sheet = list.sheet;
    const std::vector<Row>& rows = sheet.rows();
    for (const char* heading : {"Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID",
                                "Integration ID", "Root Account", "Section"}) {
        if (const std::optional<size_t> column = sheet.column(heading)) list.needed.insert(*column);
    }

    const auto possible = std::ranges::find_if(rows, [](const Row& row) { return has_cell(row, "points possible"); });
    for (size_t i = 0; i < rows[0].size() && possible != rows.end(); ++i) {
        // A heading ends with the assignment's id, in brackets.
        const std::string& heading = rows[0][i];
        const std::string title(heading.ends_with(')') ? trim(std::string_view(heading).substr(0, heading.rfind('(')))
                                                       : heading);
        if (const std::optional<double> points = to_number((*possible)[i])) list.items.push_back({i, title, *points});
    }

    std::erase_if(list.members, [&](const Member& member) { return sheet.cell(member.row.value_or(0), "ID").empty(); });
    for (Member& member : list.members) {
        if (sheet.cell(member.row.value_or(0), "SIS User ID") != member.person.id)
            member.other_ids.erase(lower_case(member.person.id));
    }
}

void read_brightspace(ClassList& list) {
    for (const char* heading : {"OrgDefinedId", "Org Defined ID", "Username", "End-of-Line Indicator"}) {
        if (const std::optional<size_t> column = list.sheet.column(heading)) list.needed.insert(*column);
    }

    const Row& headings = list.sheet.rows()[0];
    for (size_t i = 0; i < headings.size(); ++i) {
        const std::string_view most = between(headings[i], "MaxPoints:", ">");
        const std::optional<double> points = to_number(std::string(most.substr(0, most.find(' '))));
        const size_t end = headings[i].rfind(" Points Grade");
        if (points && end != std::string::npos) list.items.push_back({i, headings[i].substr(0, end), *points});
    }
}

void read_blackboard(ClassList& list) {
    const std::vector<Row>& rows = list.sheet.rows();
    for (size_t i = 0; i < rows[0].size(); ++i) {
        // A sum has "up to" before its points. A column that shows percentages or letters would misread points.
        const size_t bracket = std::min(rows[0][i].rfind(" ["), rows[0][i].size());
        const std::string about(trim(between(rows[0][i].substr(bracket), ":", "]")));
        const std::optional<double> points = to_number(about.substr(0, about.find(' ')));
        const bool takes_points = std::ranges::none_of(Headings{"Percent", "Letter", "Text", "Complete"},
                                                       [&](const char* kind) { return contains(about, kind); });
        if (points && takes_points) list.items.push_back({i, rows[0][i].substr(0, bracket), *points});
    }

    // In any language, the first three columns are the family name, the given name and the username.
    const size_t username = list.sheet.column("Username").value_or(std::min<size_t>(2, rows[0].size() - 1));
    list.needed = {username};
    for (Member& member : list.members) {
        const Row& row = rows[member.row.value_or(0)];
        member.person.id = row[username];
        member.other_ids.insert(lower_case(row[username]));
        if (member.person.name.empty() && username == 2) member.person.name = row[0] + ", " + row[1];
    }
}

/// The number that every row has in this column, if there is one.
std::optional<double> constant_in(const std::vector<Row>& rows, size_t column) {
    std::set<std::optional<double>> values;
    for (size_t row = 1; row < rows.size() && column < rows[0].size(); ++row) {
        if (!rows[row][0].empty()) values.insert(to_number(rows[row][column]));
    }
    return values.size() == 1 ? *values.begin() : std::nullopt;
}

/// In any language the maximum follows the grade, and the last heading with brackets is that of the grade's date.
void read_moodle(ClassList& list, const std::string& name, const std::string& column) {
    const Sheet& sheet = list.sheet;
    const std::vector<Row>& rows = sheet.rows();
    std::optional<size_t> grade = column.empty() ? column_among(sheet, moodle::grade_headings) : sheet.column(column);
    if (!grade && !column.empty()) throw Error(name + " has no column called " + column);
    list.has_unread_status = !column_among(sheet, moodle::grade_headings);

    std::vector<size_t> dates;
    for (size_t i = 1; i < rows[0].size(); ++i) {
        if (rows[0][i].ends_with(')')) dates.push_back(i);
        if (dates.empty() && column.empty() && list.has_unread_status && constant_in(rows, i)) grade = i - 1;
    }

    const size_t identifier = sheet.column("Identifier").value_or(0);
    list.needed = {identifier};
    if (!dates.empty()) list.needed.insert(dates.back());
    if (!dates.empty() && dates.back() + 1 < rows[0].size()) list.comments = dates.back() + 1;
    if (const std::optional<size_t> named = column_among(sheet, moodle::comment_headings);
        named || !list.has_unread_status)
        list.comments = named;

    if (grade) {
        const size_t maximum = sheet.column("Maximum Grade").value_or(*grade + 1);
        list.items = {{*grade, rows[0][*grade], constant_in(rows, maximum).value_or(0)}};
        list.unlocked = column_among(sheet, moodle::unlocked_headings);
    }

    for (Member& member : list.members) {
        const size_t row = member.row.value_or(0);
        const std::string& participant = rows[row][identifier];
        member.other_ids.erase(lower_case(participant));
        member.person.id = participant.substr(participant.find_last_not_of("0123456789") + 1);
        member.person.name = cell_among(sheet, row, moodle::name_headings);
        if (list.has_unread_status && grade > 2) member.person.name = rows[row][1];
        if (member.person.name.empty()) member.person.name = participant;
        member.group = cell_among(sheet, row, moodle::group_headings);

        const std::string status = cell_among(sheet, row, moodle::status_headings);
        member.is_draft = moodle::is_draft(status);
        member.arrival = moodle::arrival_of(status, dates.size() > 1 ? rows[row][dates[dates.size() - 2]] : "");
    }
}

}  // namespace

ClassList::ClassList(const std::string& bytes, const std::string& name, const std::string& column)
    : sheet(
          bytes, name, [&](const Row& row) { return is_row_of_headings(row, column); },
          "an id, an email or a name, as Canvas, Moodle, Brightspace and Blackboard export them"),
      platform(platform_of(sheet.rows()[0], column).value_or(Platform::none)) {
    for (size_t row = 1; row < sheet.rows().size(); ++row) members.push_back(member_at(sheet, row));
    if (platform == Platform::canvas) read_canvas(*this);
    if (platform == Platform::moodle) read_moodle(*this, name, column);
    if (platform == Platform::brightspace) read_brightspace(*this);
    if (platform == Platform::blackboard) read_blackboard(*this);
    std::erase_if(members, [](const Member& member) { return member.person.id.empty(); });
}

}  // namespace warpwise
