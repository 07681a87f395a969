#include <chrono>
#include <cstdlib>

#include "child/record.h"
#include "harness/harness.h"
#include "harness/race_rule.h"
#include "warpwise/speed.h"

namespace warpwise {
namespace {

using child::Record;
using namespace harness;
using Clock = std::chrono::steady_clock;

constexpr size_t fewest_rounds = 5;
constexpr size_t benchmark_rounds = 21;
constexpr size_t most_rounds = 41;
constexpr double patience_seconds = 8;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

struct Lane {
    const char* role;
    Contestant contestant;
    std::vector<double> rates;  ///< billions of units a second

    Record summary() const {
        Record record;
        record.add("role", role).add("name", contestant.name).add("rate", median(rates));
        return record.add("seconds", contestant.work / median(rates) / 1e9).add("samples", rates);
    }
};

void run_round(const Race& race, std::vector<Lane>& lanes) {
    for (Lane& lane : lanes) {
        race.prepare();
        settle();
        const Clock::time_point start = Clock::now();
        lane.contestant.run();
        wait_until_idle();
        lane.rates.push_back(lane.contestant.work / seconds_since(start) / 1e9);
        if (&lane == &lanes.front()) race.verify();
    }
}

SpeedRuling ruling_on(const Race& race, const std::vector<Lane>& lanes) {
    return rule_on(lanes[0].rates, median(lanes[1].rates), median(lanes[2].rates), race.share, race.beyond_belief);
}

/// Times the answer, the baseline, the ceiling and any peers, and reports them in that order.
std::vector<Lane> time_lanes(const Race& race) {
    const bool benchmark = benchmarking();
    std::vector<Lane> lanes{
        {"answer", {"your code", race.answer}, {}}, {"baseline", race.baseline, {}}, {"ceiling", race.ceiling, {}}};
    for (const Contestant& peer : race.peers) {
        if (benchmark) lanes.push_back({"peer", peer, {}});
    }
    for (Lane& lane : lanes) {
        if (lane.contestant.work == 0) lane.contestant.work = race.work;
    }
    const std::vector<double>& answer = lanes[0].rates;
    const auto ruling = [&] { return ruling_on(race, lanes); };

    const Clock::time_point start = Clock::now();
    run_round(race, lanes);
    // That was to warm up, unless the answer is so slow that nothing could change the verdict.
    const bool hopeless = seconds_since(start) > patience_seconds / 2 && answer[0] * 10 < ruling().threshold;
    if (!hopeless) {
        for (Lane& lane : lanes) lane.rates.clear();
        do {
            run_round(race, lanes);
        } while (answer.size() < (benchmark ? benchmark_rounds : 3) ||
                 (seconds_since(start) < patience_seconds &&
                  answer.size() < (ruling().clear_of_noise ? fewest_rounds : most_rounds)));
    }

    std::vector<Record> summaries;
    summaries.reserve(lanes.size());
    for (const Lane& lane : lanes) summaries.push_back(lane.summary());
    Record(RecordType::timing).add("unit", race.unit).add("label", race.label).add("lanes", summaries).send();
    return lanes;
}

}  // namespace

bool benchmarking() { return std::getenv("WARPWISE_BENCH") != nullptr; }

void bench_only(const Race& race) {
    if (benchmarking()) time_lanes(race);
}

void run_race(const Race& race) {
    const std::vector<Lane> lanes = time_lanes(race);
    const std::vector<double>& answer = lanes[0].rates;
    const SpeedRuling result = ruling_on(race, lanes);
    const double baseline = median(lanes[1].rates);
    const std::string rate = text(digits(median(answer)), " ", race.unit);
    const std::string figures = text(digits(median(answer) / baseline), " x the speed of ", race.baseline.name,
                                     "; needs ", digits(result.threshold / baseline), " x\n", rate, "; ",
                                     race.ceiling.name, " reaches ", digits(median(lanes[2].rates)));
    if (result.verdict == SpeedVerdict::beyond_the_hardware) {
        fail(text(rate, " is more than this hardware can do (", digits(median(lanes[2].rates)),
                  "), so the work cannot all have been done while it was timed."));
    }
    if (result.verdict == SpeedVerdict::too_close_to_call) {
        return skip(
            text(rate, ". Not graded: on this hardware ", race.baseline.name, " is nearly as fast as a sound answer."));
    }
    if (result.verdict == SpeedVerdict::below_the_baseline) {
        return expect_at_least(median(answer) / baseline, result.threshold / baseline,
                               text(figures, "\nYour code is well below the speed of ", race.baseline.name,
                                    ", which it is meant to improve on. Look for work that it adds."));
    }
    Record(RecordType::note).add("message", figures).send();
    expect_at_least(median(answer) / baseline, result.threshold / baseline, figures);
}

}  // namespace warpwise
