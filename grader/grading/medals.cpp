#include "grading/medals.h"

#include <algorithm>

namespace warpwise {
namespace {

/// In the check's first race, which is the one that is graded; 0 if there is none.
double rate_of(const Check& check, const std::string& role) {
    const auto timing = std::ranges::find(check.timings, role, &Timing::role);
    return timing == check.timings.end() ? 0 : timing->rate;
}

}  // namespace

Standard standard_of(double rate, double threshold, double reference) {
    constexpr double silver_share = 0.5;
    constexpr double gold_share = 0.9;
    const std::pair<Medal, double> medals[] = {{Medal::bronze, threshold},
                                               {Medal::silver, std::max(threshold, silver_share * reference)},
                                               {Medal::gold, std::max(threshold, gold_share * reference)}};
    Standard standard;
    for (const auto& [medal, needed] : medals) {
        if (medal != Medal::bronze && reference == 0) break;
        if (rate >= needed) standard = {medal};
        if (rate < needed && (standard.next == Medal::none || needed == standard.next_rate))
            standard = {standard.medal, medal, needed};
    }
    return standard;
}

double share_of_ceiling(const Check& check) {
    return check.timings.empty() ? 0 : rate_of(check, "answer") / rate_of(check, "ceiling");
}

void award_medals(Result& result, const ReferenceFigures& figures) {
    for (Check& check : result.checks) {
        const auto known = figures.speeds.find(check.name);
        const ReferenceFigures::Speed reference =
            known != figures.speeds.end() ? known->second : ReferenceFigures::Speed{};

        // A card on which the check is too close to call has no threshold but the baseline.
        check.standard = {};
        if (!check.timings.empty() && check.status != CheckStatus::failed) {
            const double threshold = check.threshold.value_or(1) * rate_of(check, "baseline");
            check.standard =
                standard_of(rate_of(check, "answer"), threshold, reference.share * rate_of(check, "ceiling"));
        }
        if (!check.estimate) continue;

        // Against the reference's own estimate, the errors that the two share drop out.
        Estimate& estimate = *check.estimate;
        const auto alike = reference.estimates.find(estimate.card);
        if (alike != reference.estimates.end()) estimate.reference = alike->second.rate;
        const double share = alike != reference.estimates.end() ? alike->second.share : reference.share;
        estimate.standard = standard_of(estimate.rate, estimate.threshold, share * estimate.ceiling);
    }
}

}  // namespace warpwise
