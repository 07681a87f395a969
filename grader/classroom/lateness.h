#pragma once

#include "classroom/adjustments.h"

namespace warpwise {

/// Applies the assignment's late policy. A student's `late` adjustment, which says how many days it was, is replaced by
/// one that says what that costs. `folder` is where the policy's earlier results are.
void charge_for_lateness(const LatePolicy& policy, const fs::path& folder, std::vector<Standing>& standings,
                         std::map<std::string, std::vector<Adjustment>>& adjustments,
                         std::vector<std::string>& warnings);

}  // namespace warpwise
