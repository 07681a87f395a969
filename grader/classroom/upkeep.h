#pragma once

#include "classroom/marking.h"

/// Migrating and repairing a ledger before it is used.
namespace warpwise {

/// The first step from format 1: takes the instructor's files, which it kept by name, in among the inputs.
void migrate_inputs(Ledger& ledger);

/// The second, once the ledger has its tools: files its verdicts under today's keys, so that no score changes.
void migrate_verdicts(Ledger& ledger);

/// Restores any damaged file of a student's from its copy under students/.
void restore_files(const Ledger& ledger);

/// Verdicts from format 1 may have been made with nvcc where there is now none, or the other way about. They stand
/// until they would be mixed with the other kind.
void set_aside_mixed(const Ledger& ledger, const Marking& marking);

}  // namespace warpwise
