// Speed checks with no GPU: each contestant is run under the emulator's estimator, at its full size, and nothing is verified.

#include <sys/mman.h>
#include <unistd.h>

#include <cmath>

#include "emulator/estimator.h"
#include "harness/harness.h"
#include "harness/race_rule.h"
#include "warpwise/gpu_speed.h"

namespace warpwise {
namespace {

using emulator::estimator;
using emulator::Seconds;

constexpr double giga = 1e9;

/// Random values repeat after so many bytes, so that an array of any size takes only this much memory.
constexpr size_t pattern_bytes = 2 << 20;

Contestant ceiling(const std::string& name, double work, double work_per_ns) {
    const double seconds = work / work_per_ns / giga + estimator->card().round_trip_us / 1e6;
    return {name, [=] { estimator->spend(seconds); }, work};
}

/// The second run's, as on a GPU: the first may fill the answer's own caches.
Seconds seconds_for(const Race& race, const std::function<void()>& run) {
    Seconds start;
    for (int round = 0; round < 2; ++round) {
        race.prepare();
        finish_gpu_work();
        estimator->start_afresh();
        start = estimator->now();
        run();
        finish_gpu_work();
    }
    const Seconds end = estimator->now();
    return {end.least - start.least, end.likely - start.likely, end.most - start.most};
}

void estimate_race(const Race& race) {
    const Seconds answer = seconds_for(race, race.answer);
    child::Record record(RecordType::estimate);
    estimator->describe(record);

    const auto rate_of = [&](const Contestant& contestant) {
        const double rate =
            (contestant.work != 0 ? contestant.work : race.work) / seconds_for(race, contestant.run).likely / giga;
        child::Record other;
        estimator->describe(other);
        record.add(&contestant == &race.baseline ? "of_baseline" : "of_ceiling", std::vector{other});
        return rate;
    };
    const double baseline = rate_of(race.baseline);
    const double best = rate_of(race.ceiling);

    const double rate = race.work / answer.likely / giga;
    record.add("unit", race.unit).add("seconds", answer.likely).add("rate", rate);
    record.add("low", race.work / answer.most / giga).add("high", race.work / answer.least / giga);
    record.add("threshold", harness::rule_on({rate}, baseline, best, race.share, race.beyond_belief).threshold);
    record.add("baseline", baseline).add("ceiling", best).send();
    expect(true, "");
}

__attribute__((constructor)) void use_estimates() {
    harness::race_estimator = estimate_race;
    harness::estimated_clock = [] { return estimator->now().likely; };
}

}  // namespace

// A race is never timed here.
void harness::flush_cache_and_wait() {}
void harness::wait_until_idle() { finish_gpu_work(); }

Contestant device_copy(size_t bytes) {
    return ceiling("a plain copy on this card", static_cast<double>(bytes),
                   2 * estimator->card().device_copy_bytes_per_ns);
}

Contestant link_copy(size_t bytes, bool pinned) {
    const Card& card = estimator->card();
    return ceiling(pinned ? "a pinned copy over the link" : "a plain copy over the link", static_cast<double>(bytes),
                   pinned ? card.upload_bytes_per_ns : card.pageable_upload_bytes_per_ns);
}

Contestant fp32_rate(double operations_per_unit) {
    constexpr double operations_per_cycle = 4 * 32 * 2;  // an SM's schedulers, their lanes, and a multiply-add's two
    constexpr double nanoseconds = 2e6;
    const Card& card = estimator->card();
    const double rate =
        card.multiprocessors * operations_per_cycle / card.single.cycles * card.clock_ghz / operations_per_unit;
    return ceiling("this card's bare arithmetic", rate * nanoseconds, rate);
}

size_t count_that_fits(size_t wanted, size_t bytes_each) {
    while (wanted > 1 && static_cast<double>(wanted * bytes_each) > estimator->card().memory_bytes / 2) wanted /= 2;
    return wanted;
}

template <class T>
void fill_random(DeviceArray<T>& array, double low, double high) {
    const size_t bytes = array.size() * sizeof(T);
    std::vector<T> pattern(std::min(bytes, pattern_bytes) / sizeof(T));
    for (T& value : pattern) {
        const double real = low + (high - low) * static_cast<double>(random_bits() >> 40) * 0x1p-24;
        value = static_cast<T>(std::is_integral_v<T> ? std::floor(real) : real);
    }

    const int file = memfd_create("pattern", 0);
    const size_t length = pattern.size() * sizeof(T);
    bool is_mapped = file >= 0 && write(file, pattern.data(), length) == static_cast<ssize_t>(length);
    for (size_t at = 0; at < bytes && is_mapped; at += length) {
        is_mapped = mmap(reinterpret_cast<char*>(array.data()) + at, std::min(length, bytes - at),
                         PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, file, 0) != MAP_FAILED;
    }
    if (!is_mapped) harness::machine_fault("cannot make the random inputs of an estimate");
    close(file);
    if (bytes != 0) estimator->filled(*emulator::memory.near(array.data()));
}

/// Since nothing is verified, the values do not matter, and reading them would only take memory.
template <class T>
std::vector<T> gather(const DeviceArray<T>& /*array*/, const std::vector<size_t>& positions) {
    return std::vector<T>(positions.size());
}

#define FOR_ELEMENT(T)                                          \
    template void fill_random(DeviceArray<T>&, double, double); \
    template std::vector<T> gather(const DeviceArray<T>&, const std::vector<size_t>&)
FOR_ELEMENT(float);
FOR_ELEMENT(double);
FOR_ELEMENT(int);
FOR_ELEMENT(unsigned);
FOR_ELEMENT(unsigned char);

}  // namespace warpwise
