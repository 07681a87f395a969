#include "classroom/gradebook.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "classroom/enrolment.h"
#include "classroom/feedback.h"
#include "classroom/names.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

ClassList::Item item_in(const ClassList& list, const std::string& name, const std::string& column,
                        const std::string& title) {
    if (list.platform == Platform::none)
        throw Error(name +
                    " is not an export from Canvas, Moodle, Brightspace or Blackboard. For a plain list of the class, "
                    "use --roster.");
    if (list.platform == Platform::canvas && list.items.empty())
        throw Error(name + " has no Points Possible row, so there is nothing to scale the grades to. Export it again.");

    const std::string wanted = lower_case(column.empty() ? title : column);
    std::vector<std::string> headings;
    std::vector<ClassList::Item> named;
    for (const ClassList::Item& item : list.items) {
        const std::string& heading = list.sheet.rows()[0][item.column];
        headings.push_back('"' + heading + '"');
        // A worksheet is of one assignment, and does not give its title.
        if (list.platform == Platform::moodle || lower_case(heading) == wanted || lower_case(item.title) == wanted)
            named.push_back(item);
    }

    if (named.size() != 1) {
        throw Error(fmt::format("{} has {} called \"{}\", so say which to fill, with --column. It has: {}", name,
                                named.empty() ? "no column" : "several columns", column.empty() ? title : column,
                                headings.empty() ? "none with points" : join(headings, ", ")));
    }
    if (named[0].points <= 0) throw Error(name + " does not say how many points \"" + named[0].title + "\" is out of");
    return named[0];
}

/// Blackboard marks an attempt that waits, with any earlier grade in brackets.
std::string grade_in(const std::string& cell) {
    if (cell.starts_with("Needs Grading") || cell.starts_with("In Progress"))
        return std::string(between(cell, "(", ")"));
    return cell == "-" ? "" : cell;
}

bool are_same(const std::string& one, const std::string& other) {
    constexpr double rounding_error = 0.005;  // grades are written with two decimals
    const std::optional<double> a = to_number(one);
    const std::optional<double> b = to_number(other);
    return a && b ? std::abs(*a - *b) < rounding_error : one == other;
}

bool is_among(const std::string& grade, const std::set<std::string>& grades) {
    return std::ranges::any_of(grades, [&](const std::string& other) { return are_same(grade, other); });
}

/// Takes out what we wrote before, keeps what anybody else has, and adds the new comment.
void renew_comment(std::string& cell, const std::string& comment, std::set<std::string>& ours) {
    // A comment that begins with another comes after it in the set, and must go first.
    for (auto earlier = ours.rbegin(); earlier != ours.rend(); ++earlier) cell = replace_all(cell, *earlier, "");
    cell = trim(std::string(trim(cell)) + " " + comment);
    ours.insert(comment);
}

std::map<size_t, std::string> ids_by_row(const ClassList& list) {
    std::map<size_t, std::string> ids;
    for (const Member& member : list.members) ids[member.row.value_or(0)] = member.person.id;
    return ids;
}

/// Flags those who have no row of their own.
std::map<size_t, Standing*> owners_of_rows(std::vector<Standing>& standings, const Sheet& sheet) {
    std::map<size_t, std::vector<Standing*>> claims;
    for (Standing& standing : standings) {
        if (standing.row) claims[*standing.row].push_back(&standing);
        if (!standing.row && standing.has_result())
            standing.flags.push_back("no one row of the gradebook is theirs" +
                                     (standing.is_listed ? "" : advice_for_no_row));
    }

    std::map<size_t, Standing*> owners;
    for (const auto& [row, claimants] : claims) {
        if (claimants.size() == 1) owners[row] = claimants.front();
        for (Standing* each : claimants) {
            if (claimants.size() > 1)
                each->flags.push_back("another submission has the same row of the gradebook, " + sheet.place(row) +
                                      ", so it was left");
        }
    }
    return owners;
}

}  // namespace

Gradebook::Gradebook(const ClassList& list, const std::string& name, const std::string& column,
                     const std::string& title)
    : list_(list), item_(item_in(list, name, column, title)), has_decimal_commas_(list.sheet.has_decimal_commas()) {}

std::string Gradebook::grade_for(const Standing& standing) const {
    if (standing.is_excused) return "EX";

    // Moodle skips a grade above the maximum without a word.
    const double share = standing.total.earned / standing.total.possible;
    const std::string grade =
        fmt::format("{:.2f}", item_.points * (list_.platform == Platform::moodle ? std::min(1.0, share) : share));
    return has_decimal_commas_ ? replace_all(grade, ".", ",") : grade;
}

std::string Gradebook::reason_to_leave(const Standing& standing, const std::string& present,
                                       const std::set<std::string>& ours, bool overwrites) const {
    const std::string platform = name_of(list_.platform);
    if (standing.is_excused && list_.platform != Platform::canvas)
        return "excused, which must be entered in " + platform + " itself";
    if (list_.unlocked && list_.sheet.rows()[standing.row.value_or(0)][*list_.unlocked].starts_with('N'))
        return "their grade is locked in " + platform + ", so it was left";

    const bool is_ours = present != "EX" && is_among(present, ours);
    if (overwrites || present.empty() || is_ours || are_same(present, grade_for(standing))) return "";
    return "the gradebook holds " + present + " for them, which was left. --overwrite would put " +
           grade_for(standing) + " there";
}

Gradebook::Upload Gradebook::upload(std::vector<Standing>& standings, Uploads& uploads, bool overwrites) const {
    const std::vector<Sheet::Row>& rows = list_.sheet.rows();
    std::set<size_t> columns = list_.needed;
    columns.insert(item_.column);
    if (list_.comments) columns.insert(*list_.comments);
    const auto kept = [&](const Sheet::Row& row) {
        Sheet::Row cells;
        for (const size_t column : columns) cells.push_back(row[column]);
        return cells;
    };

    // Grades that went to another column say nothing of this one.
    const std::string& heading = rows[0][item_.column];
    if (uploads.column != lower_case(item_.title))
        uploads = {.column = lower_case(item_.title), .export_hash = uploads.export_hash};

    Upload upload;
    std::vector<Sheet::Row> changed{kept(rows[0])};
    const std::map<size_t, std::string> ids = ids_by_row(list_);
    for (const auto& [index, standing] : owners_of_rows(standings, list_.sheet)) {
        Sheet::Row row = rows[index];
        const std::string& id = ids.at(index);
        const std::string present = grade_in(row[item_.column]);
        if (standing->is_held || !standing->has_result()) {
            if (is_among(present, uploads.ever[id]))
                standing->flags.push_back("the gradebook still holds " + present +
                                          " from an earlier upload, though they now have no grade");
            continue;
        }
        if (const std::string reason = reason_to_leave(*standing, present, uploads.ever[id], overwrites);
            !reason.empty()) {
            standing->flags.push_back(reason);
            continue;
        }

        // An earlier upload from this export may have changed the cell since.
        const std::string grade = row[item_.column] = grade_for(*standing);
        std::set<std::string>& earlier = uploads.since_export[id];
        if (are_same(present, grade) && earlier.empty()) continue;
        if (list_.comments) renew_comment(row[*list_.comments], comment_for(*standing), uploads.comments[id]);
        changed.push_back(kept(row));

        earlier.insert(grade);
        uploads.ever[id].insert(grade);
        upload.needs_fresh_worksheet |= list_.platform == Platform::moodle && earlier.size() > 1;
    }

    const bool takes_any_separator = list_.platform == Platform::canvas || list_.platform == Platform::moodle;
    upload.csv = list_.sheet.like_this(changed, takes_any_separator ? list_.sheet.separator() : ',',
                                       list_.platform == Platform::blackboard);
    upload.note =
        fmt::format("gradebook.csv fills {}'s column \"{}\", out of {}, for {} student{}.", name_of(list_.platform),
                    heading, marks_text(item_.points), changed.size() - 1, changed.size() == 2 ? "" : "s");
    return upload;
}

Uploads uploads_between(const std::string& exported, const std::string& filled, const std::string& column) {
    Uploads uploads;
    try {
        const ClassList before(exported, "", column);
        const ClassList after(filled, "", column);
        if (before.sheet.rows().size() != after.sheet.rows().size() || before.sheet.rows()[0] != after.sheet.rows()[0])
            return uploads;

        for (const ClassList::Item& item : before.items) {
            for (const auto& [row, id] : ids_by_row(before)) {
                const std::string& grade = after.sheet.rows()[row][item.column];
                if (grade == before.sheet.rows()[row][item.column]) continue;
                uploads.column = lower_case(item.title);
                uploads.ever[id] = uploads.since_export[id] = {grade};
            }
        }
    } catch (const Error&) {
        return {};  // the upload has been spoilt, so none of its grades is known for ours
    }
    return uploads;
}

}  // namespace warpwise
