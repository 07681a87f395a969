#include "emulator/estimate/schedule.h"

#include <algorithm>
#include <map>

namespace warpwise::emulator::estimate {

void Schedule::add(const Job& job, int stream, Tick tick, const Clock& after, int streams) {
    if (queues_.size() < static_cast<size_t>(streams)) queues_.resize(streams);
    std::vector<const Entry*> unfinished;
    std::ranges::copy_if(entries_for(after, streams), std::back_inserter(unfinished),
                         [](const Entry* earlier) { return earlier->end < 0; });
    queues_[stream].entries.push_back({job, tick, host_time, std::move(unfinished)});
}

std::vector<const Schedule::Entry*> Schedule::entries_for(const Clock& clock, int streams) const {
    std::vector<const Entry*> found;
    for (int stream = 0; stream < std::min(streams, static_cast<int>(queues_.size())); ++stream) {
        const std::deque<Entry>& entries = queues_[stream].entries;
        const auto later = std::ranges::upper_bound(entries, clock[stream], {}, &Entry::tick);
        if (later != entries.begin()) found.push_back(&*std::prev(later));
    }
    return found;
}

double Schedule::end_of(const Clock& clock, int streams) {
    double end = 0;
    for (const Entry* entry : entries_for(clock, streams)) {
        while (entry->end < 0) step();
        end = std::max(end, entry->end);
    }
    return end;
}

double Schedule::known_end_of(const Clock& clock, int streams) const {
    double end = 0;
    for (const Entry* entry : entries_for(clock, streams)) end = entry->end < 0 ? never : std::max(end, entry->end);
    return end;
}

void Schedule::step(double limit) {
    double next_asked = limit;
    std::vector<Queue*> ready;
    const auto head = [](Queue* queue) -> Entry& { return queue->entries[queue->finished]; };
    for (Queue& queue : queues_) {
        if (queue.finished == queue.entries.size()) continue;
        const Entry& entry = head(&queue);
        if (std::ranges::any_of(entry.after, [](const Entry* earlier) { return earlier->end < 0; })) continue;
        if (entry.asked_at <= device_time_) ready.push_back(&queue);
        if (entry.asked_at > device_time_) next_asked = std::min(next_asked, entry.asked_at);
    }

    // What has started goes on, and the rest get what room is left in the order in which they were asked for.
    std::ranges::sort(ready, {}, [&](Queue* queue) { return std::pair(!head(queue).has_started, head(queue).tick); });
    std::map<Engine, double> fills, loads;
    std::erase_if(ready, [&](Queue* queue) {
        const Job& job = head(queue).job;
        if (job.engine != Engine::none && fills[job.engine] >= 1) return true;
        fills[job.engine] += job.fill;
        loads[job.engine] += job.load;
        return false;
    });

    const auto slowdown = [&](const Job& job) {
        const double on_link = loads[Engine::upload] + loads[Engine::download];
        return std::max(1.0, job.engine == Engine::multiprocessors ? loads[job.engine] : on_link);
    };
    double span = next_asked - device_time_;
    for (Queue* queue : ready) span = std::min(span, head(queue).job.seconds * slowdown(head(queue).job));

    const bool comes_to_new_job = span == next_asked - device_time_;
    device_time_ = comes_to_new_job ? next_asked : device_time_ + span;
    for (Queue* queue : ready) {
        Entry& entry = head(queue);
        entry.has_started = true;
        if (entry.job.seconds * slowdown(entry.job) <= span) {
            entry.end = device_time_;
            ++queue->finished;
        } else {
            entry.job.seconds -= span / slowdown(entry.job);
        }
    }
}

}  // namespace warpwise::emulator::estimate
