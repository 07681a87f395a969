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

enum class SpeedVerdict { fast_enough, too_slow, too_close_to_call, beyond_the_hardware };

struct SpeedRuling {
    SpeedVerdict verdict;
    double threshold;
    bool clear_of_noise;  ///< nine tenths of the answer's runs lie on one side of the threshold
};

inline SpeedRuling rule_on(const std::vector<double>& answer, double baseline, double ceiling, double share,
                           double beyond_belief) {
    constexpr double least_gap = 1.4;
    const double sound = share * ceiling;
    const double threshold = std::sqrt(baseline * sound);
    const bool clear = quantile(answer, 0.1) >= threshold || quantile(answer, 0.9) < threshold;
    if (median(answer) > beyond_belief * ceiling) return {SpeedVerdict::beyond_the_hardware, threshold, clear};
    if (sound < least_gap * baseline) return {SpeedVerdict::too_close_to_call, threshold, true};
    return {median(answer) >= threshold ? SpeedVerdict::fast_enough : SpeedVerdict::too_slow, threshold, clear};
}

}  // namespace warpwise::harness
