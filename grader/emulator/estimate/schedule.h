#pragma once

#include <deque>
#include <limits>
#include <vector>

#include "emulator/timeline.h"

namespace warpwise::emulator::estimate {

constexpr double never = std::numeric_limits<double>::infinity();

/// Works out when operations end, given how long each takes alone. Kernels share the SMs, and each direction of the link
/// has one engine. Time moves on only when the host waits, since until then more work may come.
class Schedule {
public:
    enum class Engine { none, multiprocessors, upload, download };

    struct Job {
        Engine engine = Engine::none;
        double seconds = 0;
        double load = 1;  ///< for the SMs or the link, the share of them that it uses
        double fill = 1;  ///< and the share of its engine that it keeps others out of
    };

    /// The host asks for a job, which is at `tick` of its stream, and comes after all that `after` stands for.
    void add(const Job& job, int stream, Tick tick, const Clock& after, int streams);

    /// When all that the clock stands for is over.
    double end_of(const Clock& clock, int streams);

    /// The same, if the device has come so far; otherwise `never`.
    double known_end_of(const Clock& clock, int streams) const;

    /// Goes on to the next moment at which a job starts or ends, or to `limit` if that is sooner.
    void step(double limit = never);

    double device_time() const { return device_time_; }

    double host_time = 0;

private:
    struct Entry {
        Job job;
        Tick tick;
        double asked_at;
        std::vector<const Entry*> after;
        bool has_started = false;
        double end = -1;
    };

    struct Queue {
        std::deque<Entry> entries;
        size_t finished = 0;
    };

    std::vector<const Entry*> entries_for(const Clock& clock, int streams) const;

    std::deque<Queue> queues_;  ///< by stream
    double device_time_ = 0;
};

}  // namespace warpwise::emulator::estimate
