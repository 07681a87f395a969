#pragma once

#include <set>

#include "classroom/csv.h"
#include "classroom/person.h"

namespace warpwise {

/// A student, as a roster or a gradebook lists them.
struct Member {
    Person person;
    std::set<std::string> other_ids;  ///< in lower case: logins, emails and the institution's ids
    std::optional<size_t> row;        ///< of the gradebook

    // From a Moodle worksheet.
    std::string group;
    Arrival arrival;
    bool is_draft = false;
};

/// A platform's gradebook or grading worksheet, or a plain roster, and what its columns are for.
struct ClassList {
    struct Item {
        size_t column;
        std::string title;
        double points;
    };

    /// It is an Error if the file is none of those. `column` may name a Moodle worksheet's grades.
    ClassList(const std::string& bytes, const std::string& name, const std::string& column);

    Sheet sheet;
    Platform platform = Platform::none;
    std::vector<Member> members;
    std::vector<Item> items;         ///< the columns that can take points
    std::set<size_t> needed;         ///< by the platform's importer
    std::optional<size_t> comments;  ///< Moodle's
    std::optional<size_t> unlocked;  ///< Moodle's yes or no to whether a grade can be changed
    bool has_unread_status = false;  ///< the worksheet is in a language whose words for late and draft are not known
};

}  // namespace warpwise
