#pragma once

#include <array>

#include "emulator/estimate/schedule.h"
#include "emulator/estimator.h"

namespace warpwise::emulator::estimate {

/// What a host thread waits for: some work to be over, and a moment to have come.
struct Wait {
    Clock work;
    Seconds moment;
};

/// The time on a machine that has the card. It keeps three schedules, with every duration at its least, its likeliest and
/// its most. Host threads share one clock, since the driver serves their calls one at a time.
class CardTime {
public:
    explicit CardTime(const Card& card);

    Seconds now() const;
    void spend(const Seconds& seconds);
    void wait_for(const Wait& wait);

    /// The host asks for a job, which is at `tick` of its stream.
    void add(Schedule::Job job, const Seconds& seconds, int stream, Tick tick);

    /// When all that the clock stands for is over.
    Seconds end_of(const Clock& clock);

    /// The likely time at which the first of the waits ends, or `limit` if that is sooner. The device goes no further, so
    /// work that is asked for then still finds its place.
    double first_end(std::span<const Wait* const> waits, double limit);

    /// The likely time at which the wait ends, if the device has come so far; otherwise `never`.
    double known_end_of(const Wait& wait) const;

private:
    std::array<Schedule, 3> schedules_;
    double noticing_;  ///< how long the host takes to notice that work is over
};

}  // namespace warpwise::emulator::estimate
