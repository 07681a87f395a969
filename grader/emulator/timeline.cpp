#include "emulator/timeline.h"

#include <algorithm>

#include "emulator/diagnostics.h"
#include "emulator/estimator.h"

namespace warpwise::emulator {

Timeline& timeline = *new Timeline;

Clock& host_clock() {
    static thread_local Clock& own = *new Clock;  // the timeline may look at it after its thread has ended
    return own;
}

void Clock::advance(int stream, Tick tick) {
    if (ticks_.size() <= static_cast<size_t>(stream)) ticks_.resize(stream + 1);
    ticks_[stream] = std::max(ticks_[stream], tick);
}

void Clock::merge(const Clock& other) {
    if (ticks_.size() < other.ticks_.size()) ticks_.resize(other.ticks_.size());
    for (size_t i = 0; i < other.ticks_.size(); ++i) ticks_[i] = std::max(ticks_[i], other.ticks_[i]);
}

Tick Clock::latest() const { return ticks_.empty() ? 0 : *std::max_element(ticks_.begin(), ticks_.end()); }

void Operation::begin_turn(uint64_t block_index) {
    running_block = block_index;
    turns.push_back({timeline.advance(), static_cast<uint32_t>(block_index)});
}

uint32_t Operation::block_at(Tick tick) const {
    return std::prev(std::ranges::upper_bound(turns, tick, {}, &Turn::start))->block;
}

Tick Timeline::advance() {
    if ((now_ + 1) >> tick_bits != 0) refuse("more than 268 million blocks, barriers and fences", 0);
    return ++now_;
}

Clock& Timeline::enqueue(int stream) {
    Clock& clock = streams[stream].clock;
    clock.merge(host_clock());

    // The default stream and the blocking streams wait for each other.
    if (stream == default_stream) {
        for (const Stream& other : streams) {
            if (other.blocking) clock.merge(other.clock);
        }
    } else if (streams[stream].blocking) {
        clock.merge(streams[default_stream].clock);
    }
    return clock;
}

Operation& Timeline::begin(Operation operation) {
    operation.index = operations.size();
    operation.first_tick = advance();
    running_ = &operations.emplace_back(std::move(operation));

    set_view(enqueue(running_->stream));
    notify(&Observer::operation_begins, *running_);
    return *running_;
}

void Timeline::end() {
    notify(&Observer::operation_ends, *running_);

    Stream& stream = streams[running_->stream];
    stream.clock.advance(running_->stream, now_);
    stream.last_tick = now_;
    stream.operations.push_back(running_->index);

    running_ = nullptr;
    set_view(host_clock());
}

void Timeline::set_view(const Clock& clock) {
    view_ = &clock;
    over_before_ = ~Tick{0};
    for (int id = 0; id < static_cast<int>(streams.size()); ++id) {
        if (streams[id].last_tick > clock[id]) over_before_ = std::min(over_before_, clock[id] + 1);
    }
}

void Timeline::host_waits_for(const Clock& clock) {
    host_clock().merge(clock);
    if (estimator != nullptr) estimator->host_waits_for(host_clock());
    set_view(host_clock());
}

void Timeline::host_waits_for_device() {
    Clock all;
    for (const Stream& stream : streams) all.merge(stream.clock);
    host_waits_for(all);
}

bool Timeline::host_has_seen(const Clock& clock) const {
    for (int id = 0; id < static_cast<int>(streams.size()); ++id) {
        if (clock[id] > host_clock()[id]) return false;
    }
    return true;
}

const Operation& Timeline::operation_at(Tick tick) const {
    const auto starts_later = [](Tick t, const Operation& operation) { return t < operation.first_tick; };
    return *std::prev(std::upper_bound(operations.begin(), operations.end(), tick, starts_later));
}

std::vector<size_t> Timeline::concurrent(size_t most) const {
    std::vector<size_t> found;
    for (int id = 0; id < static_cast<int>(streams.size()); ++id) {
        const std::vector<size_t>& earlier = streams[id].operations;
        for (size_t k = 1; k <= std::min(most, earlier.size()); ++k) {
            const size_t index = earlier[earlier.size() - k];
            if (operations[index].first_tick <= (*view_)[id]) break;
            found.push_back(index);
        }
    }

    std::sort(found.rbegin(), found.rend());
    if (found.size() > most) found.resize(most);
    return found;
}

}  // namespace warpwise::emulator
