#pragma once

#include "classroom/class_list.h"
#include "classroom/ledger.h"
#include "classroom/standing.h"

/// Who is in the class, and whose each submission is. A match that may be wrong is not made.
namespace warpwise {

inline const std::string advice_for_no_row = ". Say whose work it is, in an adjustment whose action is work";

/// A Standing with no marks yet for everyone who handed in work, and for everyone else who is listed. A roster, if
/// there is one, says who is in the class. Either list may be null.
std::vector<Standing> enrol(const std::map<std::string, Ledger::Student>& students, const ClassList* gradebook,
                            const ClassList* roster);

/// The student whom a line of the instructor's names, by any id, email or name; null if there is none. It is an Error,
/// which begins with `place`, if there are several.
Standing* student_called(std::vector<Standing>& standings, const std::string& called, const std::string& place);

}  // namespace warpwise
