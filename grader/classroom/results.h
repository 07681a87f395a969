#pragma once

#include "classroom/marking.h"
#include "classroom/records.h"

namespace warpwise {

/// What the instructor is told when a run ends.
struct Summary {
    std::vector<Standing> standings;
    std::vector<std::string> changes;   ///< scores that differ from the last run's
    std::vector<std::string> warnings;  ///< about the class as a whole
    std::vector<std::string> notes;
    std::string sandbox;
    size_t faults = 0;
};

/// Works out every student's marks from the verdicts in the ledger, and writes nothing.
Summary sum_up(const Ledger& ledger, const Marking& marking, const Records& records);

/// The student's verdict on the exercise, or what stands for one if they handed in nothing or it is not yet made.
Json verdict_for(const Standing& standing, const Exercise& exercise, const Ledger& ledger, const Marking& marking);

}  // namespace warpwise
