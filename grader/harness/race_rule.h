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

/// Where a sound answer is less than this many times as fast as the baseline, the two cannot be told apart. One that is
/// far slower than both still can.
constexpr double least_gap = 1.4;
constexpr double least_share_of_baseline = 0.75;

inline SpeedRuling rule_on(const std::vector<double>& answer, double baseline, double ceiling, double share,
                           double beyond_belief) {
    const double sound = share * ceiling;
    const bool is_close = sound < least_gap * baseline;
    const double threshold = is_close ? least_share_of_baseline * baseline : std::sqrt(baseline * sound);
    const bool clear = quantile(answer, 0.1) >= threshold || quantile(answer, 0.9) < threshold;

    if (median(answer) > beyond_belief * ceiling) return {SpeedVerdict::beyond_the_hardware, threshold, clear};
    if (median(answer) < threshold)
        return {is_close ? SpeedVerdict::below_the_baseline : SpeedVerdict::too_slow, threshold, clear};
    return {is_close ? SpeedVerdict::too_close_to_call : SpeedVerdict::fast_enough, threshold, clear};
}

/// An estimated rate.
struct RateRange {
    double low, likely, high;

    bool holds(double rate) const { return low <= rate && rate <= high; }
};

/// The threshold jumps where the baseline comes near a sound answer. If the baseline may lie on either side of that, an
/// answer that the other side's threshold would put in doubt is given that one, and so is too close to call.
inline double estimated_threshold(RateRange answer, RateRange baseline, double ceiling, double share) {
    const double likely = rule_on({answer.likely}, baseline.likely, ceiling, share, INFINITY).threshold;
    const double at_jump = share * ceiling / least_gap;
    if (!baseline.holds(at_jump) || answer.holds(likely)) return likely;

    const double other = at_jump * (baseline.likely > at_jump ? std::sqrt(least_gap) : least_share_of_baseline);
    return answer.holds(other) ? other : likely;
}

}  // namespace warpwise::harness
