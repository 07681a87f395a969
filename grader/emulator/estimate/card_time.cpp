#include "emulator/estimate/card_time.h"

#include <algorithm>

#include "emulator/estimate/host_calls.h"

namespace warpwise::emulator::estimate {
namespace {

constexpr double Seconds::*bounds[] = {&Seconds::least, &Seconds::likely, &Seconds::most};
constexpr size_t likeliest = 1;

int stream_count() { return static_cast<int>(timeline.streams.size()); }

}  // namespace

CardTime::CardTime(const Card& card)
    : noticing_((card.round_trip_us - card.launch_us - card.empty_kernel_us) * microsecond) {}

Seconds CardTime::now() const { return {schedules_[0].host_time, schedules_[1].host_time, schedules_[2].host_time}; }

void CardTime::spend(const Seconds& seconds) {
    for (size_t i = 0; i < schedules_.size(); ++i) schedules_[i].host_time += seconds.*bounds[i];
}

void CardTime::wait_for(const Wait& wait) {
    for (size_t i = 0; i < schedules_.size(); ++i) {
        Schedule& schedule = schedules_[i];
        schedule.host_time = std::max(
            {schedule.host_time, wait.moment.*bounds[i], schedule.end_of(wait.work, stream_count()) + noticing_});
    }
}

void CardTime::add(Schedule::Job job, const Seconds& seconds, int stream, Tick tick) {
    for (size_t i = 0; i < schedules_.size(); ++i) {
        job.seconds = seconds.*bounds[i];
        schedules_[i].add(job, stream, tick, timeline.streams[stream].clock, stream_count());
    }
}

Seconds CardTime::end_of(const Clock& clock) {
    Seconds time;
    for (size_t i = 0; i < schedules_.size(); ++i) time.*bounds[i] = schedules_[i].end_of(clock, stream_count());
    return time;
}

double CardTime::first_end(std::span<const Wait* const> waits, double limit) {
    Schedule& schedule = schedules_[likeliest];
    while (true) {
        for (const Wait* wait : waits) limit = std::min(limit, known_end_of(*wait));
        if (schedule.device_time() >= limit) return limit;
        schedule.step(limit);
    }
}

double CardTime::known_end_of(const Wait& wait) const {
    const double end = schedules_[likeliest].known_end_of(wait.work, stream_count());
    return std::max(wait.moment.likely, end > 0 ? end + noticing_ : 0);
}

}  // namespace warpwise::emulator::estimate
