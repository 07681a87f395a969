#pragma once

#include <warpwise/rules.h>

/// Fails unless whole warps shared the work. Sectors and banks are left to the technique checks.
inline void expect_shared_out(const warpwise::Profile& profile, uint64_t most_accesses) {
    warpwise::expect_parallel(profile, most_accesses);
    warpwise::expect_earlier_lessons(profile, {.sector_slack = 0, .bank_ways = 0});
}

/// Fails if a dry run has only grids of one block. A sound block may be large enough for the whole of
/// any problem that the emulator can finish.
inline void expect_more_than_one_block(const warpwise::Profile& profile) {
    for (const warpwise::KernelProfile& kernel : profile.kernels) {
        if (kernel.blocks() > 1) return;
    }
    warpwise::expect_many_blocks(profile);
}
