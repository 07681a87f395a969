#pragma once

#include "warpwise/profile.h"

namespace warpwise::emulator {

/// What has been counted since the last take_profile().
extern Profile& profile;

/// Sends it to the grader, if that asked for it.
void send_profile();

}  // namespace warpwise::emulator
