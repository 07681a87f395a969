// A race with no GPU: each contestant is run under the emulator's estimator, and nothing is verified.

#include <cmath>

#include "emulator/estimator.h"
#include "harness/extrapolation.h"
#include "harness/harness.h"
#include "harness/race_rule.h"
#include "warpwise/gpu_speed.h"

namespace warpwise {
namespace {

using emulator::estimator;
using emulator::Seconds;

constexpr double giga = 1e9;

/// In instructions. At full size, there is time for a launch that only plans the work of the next.
constexpr double work_at_full_size = 40e6;

/// A larger problem is tried if it is expected to take at most the first, and is run whole if it takes at most the second.
constexpr double usual_work = 120e6;
constexpr double most_work = 600e6;

constexpr int largest_divisor = 256;
constexpr int least_divisor = 16;

/// The range widens by so much for each step that is extrapolated.
constexpr double spread_per_step = 1.1;

struct Run {
    Seconds seconds;
    emulator::Coverage coverage;
    bool has_copied_pageable = false;
    child::Record account{RecordType::estimate};
    int divisor = 1;  ///< of the largest problem that was run
};

Run run_once(const Race& race, const std::function<void()>& call) {
    estimator->start_afresh();
    race.prepare();
    finish_gpu_work();

    estimator->start_afresh();
    const Seconds start = estimator->now();
    call();
    finish_gpu_work();
    const Seconds end = estimator->now();

    Run run{{end.least - start.least, end.likely - start.likely, end.most - start.most},
            estimator->coverage(),
            estimator->has_copied_pageable()};
    estimator->describe(run.account);
    return run;
}

/// The second run counts, as on a GPU: the first may fill the answer's own caches.
Run run_twice(const Race& race, const std::function<void()>& call) {
    const Run first = run_once(race, call);
    const bool is_hopeless = !first.coverage.has_estimate && race.shrink;
    return is_hopeless || !estimator->can_repeat_answer() ? first : run_once(race, call);
}

void change_size(const Race& race, int divisor) {
    estimator->forget_launches();
    estimator->follow_results(divisor == 1 ? work_at_full_size : most_work);
    race.shrink(divisor);
}

Seconds at_full_size(const Run& smaller, const Run& larger, double growth) {
    const Seconds& last = larger.seconds;
    const double spread = std::pow(spread_per_step, std::log(larger.divisor) / std::log(harness::size_step));

    // Work that grows faster than the size may go on to do so half as much, or twice.
    const auto scale_for = [&](double power) {
        const double later_growth = harness::size_step * std::pow(growth / harness::size_step, power);
        const auto extrapolate = [&](double from, double to) {
            return harness::extrapolate(from, to, later_growth, larger.divisor);
        };

        // While the card has room for more blocks, a larger problem takes no longer.
        return std::max(extrapolate(smaller.seconds.likely, last.likely),
                        extrapolate(smaller.coverage.busy_seconds, larger.coverage.busy_seconds)) /
               last.likely;
    };
    return {scale_for(0.5) * last.least / spread, scale_for(1) * last.likely, scale_for(2) * last.most * spread};
}

/// Runs larger and larger problems whole, for as long as there is time, and goes on from the last two.
Run run_smaller(const Race& race, const std::function<void()>& call) {
    const auto is_sound = [](const Run& run) { return run.coverage.has_estimate && run.coverage.is_whole; };
    change_size(race, largest_divisor);
    Run larger = run_once(race, call);  // it also fills the answer's own caches
    larger.divisor = largest_divisor;

    Run smaller;
    double growth = harness::size_step;
    while (is_sound(larger) && larger.divisor > least_divisor &&
           (larger.divisor == largest_divisor || growth * larger.coverage.work <= usual_work)) {
        smaller = larger;
        change_size(race, smaller.divisor / harness::size_step);
        larger = run_once(race, call);
        larger.divisor = smaller.divisor / harness::size_step;
        growth = harness::growth_of(smaller.coverage.work, larger.coverage.work);
    }
    if (larger.coverage.has_estimate && !larger.coverage.is_whole)
        larger.account.add("no_estimate", "it does too much work to be followed to its end, even on a small problem");

    if (larger.seconds.likely > 0) larger.seconds = at_full_size(smaller, larger, growth);
    return larger;
}

Run estimate(const Race& race, const std::function<void()>& call, bool may_be_sampled) {
    if (!race.shrink) return run_twice(race, call);
    if (may_be_sampled) {
        change_size(race, 1);
        Run run = run_twice(race, call);
        if (run.coverage.has_estimate) return run;
    }
    return run_smaller(race, call);
}

harness::RateRange rates_of(double work, const Seconds& seconds) {
    return {work / seconds.most / giga, work / seconds.likely / giga, work / seconds.least / giga};
}

void estimate_race(const Race& race) {
    estimator->note_inputs();
    const Run answer = estimate(
        race, [&] { estimator->run_answer(race.answer); }, !race.needs_every_launch);
    const Run baseline = estimate(race, race.baseline.run, true);
    const Run ceiling = estimate(race, race.ceiling.run, true);

    const auto work_of = [&](const Contestant& other) { return other.work != 0 ? other.work : race.work; };
    const harness::RateRange rates = rates_of(race.work, answer.seconds);
    harness::RateRange baseline_rates = rates_of(work_of(race.baseline), baseline.seconds);
    const double best = rates_of(work_of(race.ceiling), ceiling.seconds).likely;

    // Such copies vary so much between hosts that the threshold is that of a slow one. An answer that is called too slow
    // is then too slow on any.
    if (baseline.has_copied_pageable) baseline_rates.high = baseline_rates.likely = baseline_rates.low;

    child::Record record = answer.account;
    record.add("of_baseline", std::vector{baseline.account}).add("of_ceiling", std::vector{ceiling.account});
    record.add("unit", race.unit).add("seconds", answer.seconds.likely).add("divisor", answer.divisor);
    record.add("rate", rates.likely).add("low", rates.low).add("high", rates.high);
    record.add("threshold", harness::estimated_threshold(rates, baseline_rates, best, race.share));
    record.add("baseline", baseline_rates.likely).add("ceiling", best).send();
    expect(true, "");
}

__attribute__((constructor)) void use_estimates() {
    harness::race_estimator = estimate_race;
    harness::estimated_clock = [] { return estimator->now().likely; };
}

}  // namespace
}  // namespace warpwise
