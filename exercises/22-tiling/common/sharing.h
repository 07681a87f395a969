#pragma once

#include <warpwise/rules.h>

/// Fails unless whole warps shared the work. Sectors and banks are left to the technique checks.
inline void expect_shared_out(const warpwise::Profile& profile, uint64_t most_accesses) {
    warpwise::expect_parallel(profile, most_accesses);
    warpwise::expect_earlier_lessons(profile, {.sector_slack = 0, .bank_ways = 0});
}
