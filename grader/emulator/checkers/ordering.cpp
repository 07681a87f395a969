#include "emulator/checkers/ordering.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace warpwise::emulator {
namespace {

constexpr unsigned whole_block = most_block_threads;

uint64_t key(Tick block_start, unsigned thread) { return uint64_t{block_start} << 32 | thread; }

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
}

void Ordering::block_begins() {
    block_start_ = last_barrier_ = timeline.now();
    any_finer_order_ = block_fenced_ = false;
    threads_.clear();
    block_links_.clear();
}

Ordering::ThreadState& Ordering::state_of(unsigned thread) {
    any_finer_order_ = true;
    if (threads_.empty()) threads_.resize(size_t{launch_->block.x} * launch_->block.y * launch_->block.z);
    return threads_[thread];
}

void Ordering::barrier() {
    last_barrier_ = timeline.advance();
    for (ThreadState& thread : threads_) {
        block_fenced_ |= thread.fenced_device != 0;
        for (const Link link : thread.links) add_link(block_links_, link);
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
        location.releases[key(block_start_, whose)].push_back({release.made, covers_before, release.whole_device});
    };
    add(thread.index, release.covers_before);

    // A release also covers what barriers had ordered before it.
    if (block_fenced_ || release.covers_before > last_barrier_) add(whole_block, last_barrier_);
    const ThreadState& state = threads_[thread.index];
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        if (state.lanes[lane] != 0 && lane != thread.lane()) add(thread.warp() * warp_size + lane, state.lanes[lane]);
    }
}

void Ordering::release(const Thread& thread, uintptr_t address) {
    if (threads_.empty() || (threads_[thread.index].fenced == 0 && !block_fenced_)) return;

    const ThreadState& state = threads_[thread.index];
    const Tick now = timeline.advance();
    const bool whole_device = state.fenced_device == state.fenced || block_fenced_;

    // A fence for the block does not undo an earlier one for the device.
    Location& location = locations_[address];
    publish(location, thread, {now, state.fenced, whole_device});
    if (!whole_device && state.fenced_device != 0) publish(location, thread, {now, state.fenced_device, true});

    // What this thread has acquired is passed on too.
    for (const std::vector<Link>* links : {&state.links, &std::as_const(block_links_)}) {
        for (const Link link : *links) {
            if (link.location != address) location.links.emplace_back(now, link);
        }
    }
}

bool Ordering::orders_finely(Stamp earlier, const Thread& thread) const {
    const ThreadState& state = threads_[thread.index];
    const bool same_warp = in_block(earlier) && earlier.thread / warp_size == thread.warp();
    if (same_warp && earlier.tick < state.lanes[earlier.thread % warp_size]) return true;

    if (state.links.empty() && block_links_.empty()) return false;
    std::vector<Link> links = state.links;
    links.insert(links.end(), block_links_.begin(), block_links_.end());
    return is_released_through(earlier, std::move(links));
}

bool Ordering::is_released_through(Stamp earlier, std::vector<Link> links) const {
    const Tick its_block =
        *std::prev(std::upper_bound(launch_->block_ticks.begin(), launch_->block_ticks.end(), earlier.tick));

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
