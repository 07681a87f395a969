#pragma once

#include "child/record.h"
#include "warpwise/profile.h"

namespace warpwise::emulator {

/// What has been counted since the last take_profile().
extern Profile& profile;

child::Record& add_counts(child::Record& record, const Counts& counts, bool zeros_too);

/// Adds the call that the host is making to one of the profile's lists, if a check is running.
void count_call(std::vector<CallProfile>& calls, const char* function, size_t bytes = 0);

/// Whether a check is running, rather than a program of its own.
bool in_check_mode();

/// Sends it to the grader, if that asked for it.
void send_profile();

}  // namespace warpwise::emulator
