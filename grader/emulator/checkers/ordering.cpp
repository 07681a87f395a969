#include "emulator/checkers/ordering.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace warpwise::emulator {
namespace {

constexpr unsigned whole_block = most_block_threads;

uint64_t key(uint64_t block, unsigned thread) { return block << 32 | thread; }

template <class Link>
void add_link(std::vector<Link>& links, Link link) {
    const auto same =
        std::find_if(links.begin(), links.end(), [&](const Link& l) { return l.location == link.location; });
    if (same == links.end()) {
        links.push_back(link);
    } else {
        same->as_of = std::max(same->as_of, link.as_of);
    }
}

}  // namespace

void Ordering::launch_begins(const Operation& launch) {
    launch_ = &launch;
    launch_start_ = launch.first_tick;
    if (!locations_.empty()) locations_.clear();
    if (!paused_.empty()) paused_.clear();
}

void Ordering::block_begins() {
    turn_start_ = block_.start = block_.last_barrier = timeline.now();
    block_.is_fenced = false;
    block_.threads.clear();
    block_.links.clear();
}

void Ordering::block_pauses() { paused_[launch_->running_block] = std::exchange(block_, {}); }

void Ordering::block_resumes() {
    turn_start_ = timeline.now();
    block_ = std::move(paused_.extract(launch_->running_block).mapped());
}

Ordering::ThreadState& Ordering::state_of(unsigned thread) {
    if (block_.threads.empty()) block_.threads.resize(volume_of(launch_->block));
    return block_.threads[thread];
}

void Ordering::barrier() {
    block_.last_barrier = timeline.advance();
    for (ThreadState& thread : block_.threads) {
        block_.is_fenced |= thread.fenced_device != 0;
        for (const Link link : thread.links) add_link(block_.links, link);
        thread.links.clear();
    }
}

void Ordering::warp_barrier(unsigned warp, uint32_t lanes) {
    const Tick now = timeline.advance();

    // Each lane learns all that any of them knows to be over.
    ThreadState together;
    for (uint32_t rest = lanes; rest != 0; rest &= rest - 1) {
        const ThreadState& member = state_of(warp * warp_size + std::countr_zero(rest));
        for (unsigned lane = 0; lane < warp_size; ++lane)
            together.lanes[lane] = std::max(together.lanes[lane], member.lanes[lane]);
        together.lanes[std::countr_zero(rest)] = now;
        for (const Link link : member.links) add_link(together.links, link);
    }

    for (uint32_t rest = lanes; rest != 0; rest &= rest - 1) {
        ThreadState& member = state_of(warp * warp_size + std::countr_zero(rest));
        member.lanes = together.lanes;
        member.links = together.links;
    }
}

void Ordering::fence(const Thread& thread, bool whole_device) {
    ThreadState& state = state_of(thread.index);
    state.fenced = timeline.advance();
    if (whole_device) state.fenced_device = state.fenced;
}

void Ordering::acquire(const Thread& thread, uintptr_t address) {
    if (!locations_.empty() && locations_.contains(address))
        add_link(state_of(thread.index).links, Link{address, timeline.now()});
}

void Ordering::publish(Location& location, const Thread& thread, Release release) {
    const auto add = [&](unsigned whose, Tick covers_before) {
        location.releases[key(launch_->running_block, whose)].push_back(
            {release.made, covers_before, release.whole_device});
    };
    add(thread.index, release.covers_before);

    // A release also covers what barriers had ordered before it.
    if (block_.is_fenced || release.covers_before > block_.last_barrier) add(whole_block, block_.last_barrier);
    const ThreadState& state = block_.threads[thread.index];
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        if (state.lanes[lane] != 0 && lane != thread.lane()) add(thread.warp() * warp_size + lane, state.lanes[lane]);
    }
}

void Ordering::release(const Thread& thread, uintptr_t address) {
    if (block_.threads.empty() || (block_.threads[thread.index].fenced == 0 && !block_.is_fenced)) return;

    const ThreadState& state = block_.threads[thread.index];
    const Tick now = timeline.advance();
    const bool whole_device = state.fenced_device == state.fenced || block_.is_fenced;

    // A fence for the block does not undo an earlier one for the device.
    Location& location = locations_[address];
    publish(location, thread, {now, state.fenced, whole_device});
    if (!whole_device && state.fenced_device != 0) publish(location, thread, {now, state.fenced_device, true});

    // What this thread has acquired is passed on too.
    for (const std::vector<Link>* links : {&state.links, &std::as_const(block_.links)}) {
        for (const Link link : *links) {
            if (link.location != address) location.links.emplace_back(now, link);
        }
    }
}

bool Ordering::orders_finely(Stamp earlier, unsigned thread) const {
    const ThreadState& state = block_.threads[thread];
    const bool same_warp = in_block(earlier) && earlier.thread / warp_size == thread / warp_size;
    if (same_warp && earlier.tick < state.lanes[earlier.thread % warp_size]) return true;

    if (state.links.empty() && block_.links.empty()) return false;
    std::vector<Link> links = state.links;
    links.insert(links.end(), block_.links.begin(), block_.links.end());
    return is_released_through(earlier, std::move(links));
}

bool Ordering::is_released_through(Stamp earlier, std::vector<Link> links) const {
    const uint32_t its_block = launch_->block_at(earlier.tick);

    const auto covers = [&](const Location& location, unsigned thread, Tick as_of) {
        const auto entry = location.releases.find(key(its_block, thread));
        if (entry == location.releases.end()) return false;
        return std::any_of(entry->second.rbegin(), entry->second.rend(), [&](const Release& release) {
            // The releasing write itself, though it follows the fence, is seen by whoever acquires.
            const Tick before = !earlier.is_plain() && thread != whole_block ? release.made : release.covers_before;
            return release.made <= as_of && earlier.tick < before && (release.whole_device || in_block(earlier));
        });
    };

    // Follow the chains of acquires back, in search of a release that covers the access.
    std::unordered_map<uintptr_t, Tick> visited;
    while (!links.empty()) {
        const Link link = links.back();
        links.pop_back();
        if (link.as_of <= earlier.tick || visited[link.location] >= link.as_of) continue;
        visited[link.location] = link.as_of;

        const Location& location = locations_.at(link.location);
        if (covers(location, earlier.thread, link.as_of) || covers(location, whole_block, link.as_of)) return true;
        for (const auto& [made, further] : location.links) {
            if (made <= link.as_of) links.push_back(further);
        }
    }
    return false;
}

}  // namespace warpwise::emulator
