#include "classroom/adjustments.h"

#include <algorithm>
#include <cmath>

#include "classroom/csv.h"
#include "classroom/enrolment.h"
#include "classroom/names.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

using Action = Adjustment::Action;

/// A bonus can take marks above their maximum, but an override beyond this multiple of it is probably a typo.
constexpr double most_of_maximum = 1.5;

constexpr int most_days_given = 366;

/// A percentage is of what is possible.
template <class Mark>
void apply(const Adjustment& adjustment, Marks& marks, Mark& marked, Standing& standing) {
    const double amount = adjustment.is_percentage ? adjustment.value / 100 * marks.possible : adjustment.value;
    if (adjustment.action == Action::override && amount > most_of_maximum * marks.possible) {
        standing.flags.push_back(
            adjustment.place + " gives " + marks_text(amount) + " out of " + marks_text(marks.possible) +
            (adjustment.is_percentage ? "" : ", so they are held. If you mean it, write it as a percentage"));
        marked.is_held = !adjustment.is_percentage;
        if (marked.is_held) return;
    }

    std::string what = "excused";
    if (adjustment.action == Action::override) {
        marks.earned = amount;
        what = "set to " + marks_text(amount);
    } else if (adjustment.action != Action::excuse) {
        what = marks_text(std::min(amount, marks.earned)) + " taken off";
        marks.earned = std::max(0.0, marks.earned - amount);
    }

    marked.is_excused |= adjustment.action == Action::excuse;
    marked.is_held &= adjustment.action == Action::penalty || adjustment.action == Action::late;
    standing.adjustments.push_back((adjustment.exercise.empty() ? "the whole" : adjustment.exercise) + ", " + what +
                                   ": " + adjustment.reason);
}

/// Two penalties for different reasons both count. Of anything else there can be only one.
bool clashes(const Adjustment& one, const Adjustment& other) {
    return one.exercise == other.exercise && one.action == other.action &&
           (one.action != Action::penalty ||
            (one.value == other.value && lower_case(one.reason) == lower_case(other.reason)));
}

void give_work(Standing& student, const Standing& source, const Adjustment& line) {
    if (!student.work.empty())
        student.flags.push_back(line.place + " puts the work of " + line.work + " in place of their own");
    student.work = source.work;
    student.platform = source.platform;
    student.arrival = source.arrival;
    student.may_be_a_group = source.may_be_a_group;
    if (!source.is_listed) student.other_ids.insert(lower_case(source.student.id));
}

}  // namespace

std::vector<Adjustment> read_adjustments(const std::string& bytes, const std::string& name,
                                         const Assignment& assignment) {
    const auto is_header = [](const Sheet::Row& row) {
        return has_cell(row, "student") && has_cell(row, "action") && has_cell(row, "reason");
    };
    const Sheet sheet(bytes, name, is_header, "student, exercise, action, value and reason");
    if (!sheet.column("exercise"))
        throw Error(name + " has no column called exercise. Leave its cell empty to adjust the whole assignment.");

    const std::map<std::string, Action> actions{{"override", Action::override},
                                                {"excuse", Action::excuse},
                                                {"penalty", Action::penalty},
                                                {"late", Action::late},
                                                {"work", Action::work}};

    std::vector<Adjustment> adjustments;
    for (size_t i = 1; i < sheet.rows().size(); ++i) {
        if (join(sheet.rows()[i], "").empty()) continue;
        const auto cell = [&](const char* heading) { return sheet.cell(i, heading); };
        const auto require = [&](bool holds, const std::string& cause) {
            if (!holds) throw Error(sheet.place(i) + ": " + cause);
        };

        sheet.require_heading_for_each_cell(i);
        require(actions.contains(lower_case(cell("action"))),
                "the action must be penalty, excuse, override, late or work, and is \"" + cell("action") + "\"");
        Adjustment adjustment{cell("student"),
                              lower_case(cell("exercise")),
                              actions.at(lower_case(cell("action"))),
                              0,
                              cell("value").ends_with('%'),
                              cell("reason"),
                              sheet.place(i)};
        require(!adjustment.student.empty(), "it names no student");
        require(!adjustment.reason.empty(), "it gives no reason");

        // The exercise's cell may also name a part that a person marks.
        const auto is_named = [&](const Exercise& exercise) { return exercise.id == adjustment.exercise; };
        const auto is_part = [&](const auto& part) { return lower_case(part.first) == adjustment.exercise; };
        const auto part = std::ranges::find_if(assignment.parts, is_part);
        if (part != assignment.parts.end()) adjustment.exercise = part->first;
        require(adjustment.exercise.empty() || part != assignment.parts.end() ||
                    std::any_of(assignment.exercises.begin(), assignment.exercises.end(), is_named),
                "\"" + adjustment.exercise + "\" is not one of the exercises that are graded");

        if (adjustment.action == Action::work) {
            adjustment.work = cell("value");
            require(adjustment.exercise.empty() && !adjustment.work.empty(),
                    "work is for the whole assignment, and its value is an id from grades.csv");
            adjustments.push_back(adjustment);
            continue;
        }

        const std::optional<double> value =
            to_number(std::string(trim(cell("value").substr(0, cell("value").find('%')))));
        require(adjustment.action == Action::excuse || (value && *value >= 0),
                "the value must be points or a percentage, such as 2.5 or 10%, with no sign, and is \"" +
                    cell("value") + "\"");
        adjustment.value = value.value_or(0);
        if (adjustment.action == Action::late) {
            require(assignment.late.has_value(), "the assignment has no `due` date, and so no price for being late");
            require(adjustment.exercise.empty() && !adjustment.is_percentage && adjustment.value <= most_days_given,
                    "late is for the whole assignment, and its value is a number of days");
        }
        adjustments.push_back(adjustment);
    }
    return adjustments;
}

void assign_work(const std::vector<Adjustment>& adjustments, std::vector<Standing>& standings) {
    const std::vector<Standing> before = standings;
    std::set<std::string> claimed;
    for (const Adjustment& line : adjustments) {
        if (line.action != Action::work) continue;
        Standing* student = student_called(standings, line.student, line.place);
        const auto source = std::ranges::find_if(
            before, [&](const Standing& each) { return each.student.id == line.work && !each.work.empty(); });

        if (source == before.end()) {
            if (student == nullptr) continue;
            student->flags.push_back(line.place + " gives them the work of " + line.work +
                                     ", but nobody with that id in grades.csv has any, so they are held");
            student->is_held = true;
        } else if (student == nullptr) {
            // The owner may have left the class, and a namesake have been taken for them.
            Standing& holder = standings[source - before.begin()];
            if (holder.platform != Platform::brightspace || !holder.is_listed) continue;
            holder.flags.push_back(line.place + " says that this work is by " + line.student + ", so it is held");
            holder.is_held = true;
        } else if (student->work != source->work) {
            give_work(*student, *source, line);
            if (!source->is_listed) claimed.insert(source->student.id);
        }
    }
    std::erase_if(standings, [&](const Standing& each) { return claimed.contains(each.student.id); });

    // Students who now share one submission are a team.
    std::map<std::string, size_t> sharers;
    for (const Standing& each : standings) ++sharers[each.work];
    for (Standing& each : standings) each.is_in_team |= !each.work.empty() && sharers[each.work] > 1;
}

std::map<std::string, std::vector<Adjustment>> assign_adjustments(const std::vector<Adjustment>& adjustments,
                                                                  std::vector<Standing>& standings,
                                                                  std::vector<std::string>& warnings) {
    std::map<std::string, std::vector<Adjustment>> own;
    for (const Adjustment& adjustment : adjustments) {
        Standing* standing = student_called(standings, adjustment.student, adjustment.place);
        if (standing == nullptr) {
            warnings.push_back(adjustment.place + " was not applied: nobody in the class has the id, email or name " +
                               adjustment.student);
            continue;
        }

        if (adjustment.action == Action::work) continue;
        std::vector<Adjustment>& theirs = own[standing->student.id];
        const auto earlier =
            std::ranges::find_if(theirs, [&](const Adjustment& other) { return clashes(adjustment, other); });
        if (earlier == theirs.end()) {
            theirs.push_back(adjustment);
        } else if (earlier->value == adjustment.value && earlier->is_percentage == adjustment.is_percentage) {
            warnings.push_back(adjustment.place + " repeats " + earlier->place + ", and was applied only once");
        } else {
            standing->flags.push_back(adjustment.place + " and " + earlier->place +
                                      " disagree, so they are held. Remove one");
            standing->is_held = true;
        }
    }
    return own;
}

void add_up_with_adjustments(Standing& standing, std::vector<Adjustment> adjustments) {
    const bool was_held = standing.is_held;
    std::stable_sort(adjustments.begin(), adjustments.end(),
                     [](const Adjustment& a, const Adjustment& b) { return a.action < b.action; });

    for (Standing::Item& item : standing.items) {
        for (const Adjustment& adjustment : adjustments) {
            if (adjustment.exercise == item.name) apply(adjustment, item.marks, item, standing);
        }
        if (item.is_excused) continue;
        standing.total.earned += item.marks.earned;
        standing.total.possible += item.marks.possible;
        standing.is_held |= item.is_held;
    }

    // The adjustments to the whole assignment apply to the sum.
    standing.is_excused = standing.total.possible == 0;
    for (const Adjustment& adjustment : adjustments) {
        if (adjustment.exercise.empty()) apply(adjustment, standing.total, standing, standing);
    }
    standing.is_held |= was_held;
    standing.total.earned = std::round(standing.total.earned * 100) / 100;
}

}  // namespace warpwise
