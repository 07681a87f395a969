#pragma once

#include "classroom/standing.h"

namespace warpwise {

struct Adjustment {
    enum class Action { work, late, override, excuse, penalty };  ///< in the order in which they apply

    std::string student;
    std::string exercise;  ///< empty for the whole assignment
    Action action = Action::penalty;
    double value = 0;  ///< for `late`, days as it is read, and a percentage once it has been charged
    bool is_percentage = false;
    std::string reason;
    std::string place;
    std::string work;  ///< for `work`: the id of the submission that is theirs
};

/// A line that cannot be understood is an Error that names it.
std::vector<Adjustment> read_adjustments(const std::string& bytes, const std::string& name,
                                         const Assignment& assignment);

/// Gives each student whom a `work` line names that submission, in place of any of their own.
void assign_work(const std::vector<Adjustment>& adjustments, std::vector<Standing>& standings);

/// By the student's id. A line that names nobody, or repeats another, is left out, with a warning.
std::map<std::string, std::vector<Adjustment>> assign_adjustments(const std::vector<Adjustment>& adjustments,
                                                                  std::vector<Standing>& standings,
                                                                  std::vector<std::string>& warnings);

/// Adds up the student's items, under their own adjustments. An override that looks like a typo holds them.
void add_up_with_adjustments(Standing& standing, std::vector<Adjustment> adjustments);

}  // namespace warpwise
