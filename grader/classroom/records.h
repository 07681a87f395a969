#pragma once

#include "classroom/adjustments.h"
#include "classroom/gradebook.h"
#include "classroom/ledger.h"
#include "classroom/markers.h"

namespace warpwise {

/// Has the ledger keep a file that a flag names. It takes the place of that flag's last, but marks join those from
/// other files.
void take_input(Ledger& ledger, const std::string& flag, const fs::path& file);

/// The instructor's own files, read from the ledger's copies. Whatever is wrong with one is an Error.
struct Records {
    /// With `has_new_gradebook` false, a gradebook that has no column for the assignment is only warned of.
    Records(const Ledger& ledger, const Assignment& assignment, bool has_new_gradebook);
    Records(const Records&) = delete;
    Records& operator=(const Records&) = delete;

    /// The class, with no marks yet.
    std::vector<Standing> enrolled(const Ledger& ledger) const;

    /// Moodle's files come without their times, and its worksheet without the files. This notes the worksheet's time
    /// for files that are new, so that a later change to only one of the two is seen.
    void record_arrival_times(Ledger& ledger) const;

    std::optional<ClassList> exported;
    std::optional<Gradebook> gradebook;
    std::optional<ClassList> roster;
    std::vector<Adjustment> adjustments;
    std::vector<GivenMark> marks;
    std::vector<std::string> warnings;
};

}  // namespace warpwise
