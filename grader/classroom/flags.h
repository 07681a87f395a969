#pragma once

#include "classroom/adjustments.h"
#include "classroom/ledger.h"

/// Signs that a score, though rightly added up, may not be the one that the student has earned. Each adds flags, and
/// holds the student where a wrong grade is likely.
namespace warpwise {

using AdjustmentsById = std::map<std::string, std::vector<Adjustment>>;

/// Files that were not placed, or are ambiguous or lost.
void flag_work(Standing& standing, const Ledger::Student& work, const Ledger& ledger);

/// Files whose time is not known for sure. It matters only under a late policy.
void flag_timing(Standing& standing, const Ledger::Student& work);

/// Marks for a report, with nothing for the code, are right only if the code is not there under another name.
void flag_marks_without_work(std::vector<Standing>& standings, AdjustmentsById& adjustments);

/// An override, or a number of days late, may be older than the files that it is applied to.
void flag_outdated_adjustments(std::vector<Standing>& standings, AdjustmentsById& adjustments, const Ledger& ledger);

/// Canvas may give a group's later files under another member's id.
void flag_outdated_group_work(std::vector<Standing>& standings, const Ledger& ledger);

}  // namespace warpwise
