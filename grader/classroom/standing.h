#pragma once

#include <optional>
#include <set>

#include "classroom/person.h"
#include "course/assignment.h"

namespace warpwise {

/// Where one student stands, in brief.
struct Standing {
    /// An exercise, or after those a part that a person marks.
    struct Item {
        std::string name;
        std::string status;   ///< a Result's, or "not-graded" after a fault of the machine; empty for a part
        std::string mistake;  ///< the first diagnostic's kind, or else the first check that failed
        Marks marks;
        bool is_held = false;  ///< a person must decide
        bool is_excused = false;
        std::string medal;  ///< as in "gold" or "gold, estimated"
    };

    Person student;
    Platform platform = Platform::none;
    std::set<std::string> other_ids;  ///< in lower case
    std::string work;                 ///< its id in the ledger; empty if they handed in nothing
    bool is_in_team = false;          ///< the work is a team's
    bool is_listed = false;           ///< in the gradebook or the roster
    bool may_be_a_group = false;      ///< Canvas has their work under a name that is not theirs
    std::optional<size_t> row;        ///< of the gradebook

    Arrival arrival;
    int days_late = 0;
    bool are_days_given = false;  ///< by an adjustment
    int free_days_used = 0;

    std::vector<Item> items;
    Marks total;
    bool is_held = false;
    bool is_excused = false;
    std::vector<std::string> flags;        ///< for the instructor to look at
    std::vector<std::string> adjustments;  ///< each with its reason
    std::vector<std::string> comments;     ///< from markers

    /// Whether there is anything to grade them on.
    bool has_result() const { return !work.empty() || !adjustments.empty() || total.earned > 0; }
};

/// As in "7.5 of 10", "excused" or "held for review", for a Standing or an Item.
std::string score_text(const auto& marked, const Marks& marks) {
    if (marked.is_excused) return "excused";
    if (marked.is_held) return "held for review";
    return marks_text(marks.earned) + " of " + marks_text(marks.possible);
}

}  // namespace warpwise
