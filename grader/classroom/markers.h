#pragma once

#include "classroom/standing.h"

/// Marks and comments that people give.
namespace warpwise {

struct GivenMark {
    std::string student;
    std::string part;             ///< empty for a comment on the whole
    std::optional<double> marks;  ///< nothing for a comment alone
    std::string comment;
    std::string place;
};

/// A line that cannot be understood is an Error that names it.
std::vector<GivenMark> read_marks(const std::string& bytes, const std::string& name, const Assignment& assignment);

/// Adds each of the assignment's parts to every student's items. Work with a part that nobody has marked, or that two
/// have marked differently, is held.
void add_parts(const Assignment& assignment, const std::vector<GivenMark>& marks, std::vector<Standing>& standings,
               std::vector<std::string>& warnings);

}  // namespace warpwise
