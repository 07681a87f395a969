#pragma once

#include "emulator/timeline.h"
#include "warpwise/profile.h"

/// All that is counted for one input of a check, whatever profiles the check itself takes. A verdict sets it beside the
/// reference's. The grader names the input that it wants, or asks for all.
namespace warpwise::emulator {

void add_to_input_counts(const KernelProfile& kernel);
void add_to_input_counts(const Operation& operation);

/// Sends them if they are wanted, and begins again.
void end_input_counts(const std::string& input);

}  // namespace warpwise::emulator
