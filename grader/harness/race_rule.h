#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

/// How timings become a verdict. Rates are work a second.
namespace warpwise::harness {

inline double quantile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    const double position = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<size_t>(position);
    const double above = values[std::min(below + 1, values.size() - 1)];
    return values[below] + (above - values[below]) * (position - static_cast<double>(below));
}

inline double median(const std::vector<double>& values) { return quantile(values, 0.5); }

enum class SpeedVerdict { fast_enough, too_slow, too_close_to_call, below_the_baseline, beyond_the_hardware };

struct SpeedRuling {
    SpeedVerdict verdict;
    double threshold;
    bool clear_of_noise;  ///< nine tenths of the answer's runs lie on one side of the threshold
};

inline SpeedRuling rule_on(const std::vector<double>& answer, double baseline, double ceiling, double share,
                           double beyond_belief) {
    constexpr double least_gap = 1.4;
    constexpr double least_share_of_baseline = 0.75;

    // Where a sound answer cannot be told from the baseline, one that is far slower than both still can.
    const double sound = share * ceiling;
    const bool is_close = sound < least_gap * baseline;
    const double threshold = is_close ? least_share_of_baseline * baseline : std::sqrt(baseline * sound);
    const bool clear = quantile(answer, 0.1) >= threshold || quantile(answer, 0.9) < threshold;

    if (median(answer) > beyond_belief * ceiling) return {SpeedVerdict::beyond_the_hardware, threshold, clear};
    if (median(answer) < threshold)
        return {is_close ? SpeedVerdict::below_the_baseline : SpeedVerdict::too_slow, threshold, clear};
    return {is_close ? SpeedVerdict::too_close_to_call : SpeedVerdict::fast_enough, threshold, clear};
}

}  // namespace warpwise::harness
