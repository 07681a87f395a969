#pragma once

#include <warpwise/gpu_speed.h>

#include <algorithm>

inline double best_seconds(const std::function<void()>& run) {
    using warpwise::seconds_of;
    return std::min({seconds_of(run), seconds_of(run), seconds_of(run)});
}

/// An answer as slow as the baseline would take seconds over the whole array. This fails it on
/// the `count` elements that the baseline does, which `answer` must do too.
inline void expect_worth_timing(int count, const std::function<void()>& answer,
                                const warpwise::Contestant& baseline) {
    using namespace warpwise;
    if (estimating()) return;

    const double gain = best_seconds(baseline.run) / best_seconds(answer);
    expect(gain > 1.5, text("On ", count, " elements it has ", digits(gain), " x the speed of ",
                            baseline.name, ", so it was not tried on them all."));
}
