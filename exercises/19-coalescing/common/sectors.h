#pragma once

#include <warpwise/cuda.h>
#include <warpwise/rules.h>

#include <cmath>

constexpr double sector_bytes = 32;

inline double bytes_asked_for(const warpwise::Counts& counts) {
    return static_cast<double>(counts.global_load_bytes + counts.global_store_bytes);
}

inline double bytes_touched(const warpwise::Counts& counts) {
    return sector_bytes * static_cast<double>(counts.global_sectors());
}

inline double bytes_wasted(const warpwise::Counts& counts) {
    return bytes_touched(counts) - bytes_asked_for(counts);
}

/// A limit on the sectors that an answer touches, and what to say when it is broken.
struct SectorBudget {
    size_t needed_bytes;       ///< what the problem has to move
    double slack;              ///< how many times that is allowed
    std::string if_scattered;  ///< for an answer whose lanes are far apart
    std::string if_too_many;   ///< for one whose requests are tidy, but needless
};

/// The budget is set by the problem, so an answer cannot meet it by making a few lanes do the work,
/// or by moving what it does not need.
inline void expect_within(const warpwise::Profile& profile, const SectorBudget& budget) {
    using namespace warpwise;
    expect_done_on_device(profile);
    const Counts total = profile.total();
    const double times = bytes_touched(total) / static_cast<double>(budget.needed_bytes);
    std::string message =
        text("Your requests touch ", digits(times),
             " x the sectors that the job needs; the limit is ", budget.slack, " x. ");

    const auto [place, counts] = costliest_place(profile, bytes_wasted);
    if (bytes_touched(total) < 1.5 * bytes_asked_for(total) || counts.global_requests() == 0) {
        message += budget.if_too_many;
    } else {
        const double requests = static_cast<double>(counts.global_requests());
        const double lanes =
            static_cast<double>(counts.global_loads + counts.global_stores) / requests;
        const double bytes = bytes_asked_for(counts) / requests;
        message +=
            text("A warp's ", counts.global_load_requests > 0 ? "read" : "write", " at ", place);
        if (bytes < sector_bytes / 2) {
            message +=
                text(" uses ", digits(bytes), " of a sector's 32 bytes, since only ", digits(lanes),
                     " of its 32 lanes take part. Give the work to whole warps.");
        } else {
            message += text(" touches ", digits(bytes_touched(counts) / sector_bytes / requests),
                            " sectors, for bytes that would fit in ",
                            digits(std::ceil(bytes / sector_bytes)), " if they lay side by side. ",
                            budget.if_scattered);
        }
    }
    expect_at_most(times, budget.slack, message);
}

/// Fails unless whole warps, in more than one block, shared the work. Sectors have a budget of their own.
inline void expect_spread(const warpwise::Profile& profile, uint64_t most_accesses) {
    warpwise::expect_parallel(profile, most_accesses);
    warpwise::expect_many_blocks(profile);
    warpwise::expect_earlier_lessons(profile, {.sector_slack = 0, .bank_ways = 0});
}
