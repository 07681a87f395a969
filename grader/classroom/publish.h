#pragma once

#include "classroom/results.h"

namespace warpwise {

/// Writes everything in the folder of results. The summary gains what is found on the way, and the ledger the grades
/// that went into gradebook.csv.
void publish(Summary& summary, Ledger& ledger, const Marking& marking, const Records& records, bool overwrites);

}  // namespace warpwise
