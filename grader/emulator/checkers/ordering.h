#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "emulator/checkers/shadow.h"
#include "emulator/execution/thread.h"

namespace warpwise::emulator {

/// Happens-before within the running launch. Barriers and __syncwarp order memory. So does a fence that is followed by
/// an atomic or volatile write, for whoever then reads that location in the same way.
class Ordering {
public:
    void launch_begins(const Operation& launch);
    void block_begins();
    void block_pauses();
    void block_resumes();
    void barrier();
    void warp_barrier(unsigned warp, uint32_t lanes);
    void fence(const Thread& thread, bool whole_device);

    /// For an atomic or volatile access.
    void acquire(const Thread& thread, uintptr_t address);
    void release(const Thread& thread, uintptr_t address);

    bool in_block(Stamp earlier) const {
        return earlier.tick >= turn_start_ ||
               (earlier.tick >= block_.start && launch_->block_at(earlier.tick) == launch_->running_block);
    }
    bool in_launch(Stamp earlier) const { return earlier.tick >= launch_start_; }

    /// Whether the block has run without a pause, and has used nothing but barriers to order its threads.
    bool has_only_barriers() const { return block_.threads.empty() && turn_start_ == block_.start; }
    Tick last_barrier() const { return block_.last_barrier; }

    /// Whether an access of this launch is certainly over before what `thread` does now.
    bool orders(Stamp earlier, unsigned thread) const {
        if (in_block(earlier) && (earlier.tick < block_.last_barrier || earlier.thread == thread)) return true;
        return !block_.threads.empty() && orders_finely(earlier, thread);
    }

private:
    /// An acquire: the location that was read, and when.
    struct Link {
        uintptr_t location;
        Tick as_of;
    };
    /// A release: whoever acquires its location afterwards sees the accesses before `covers_before`.
    struct Release {
        Tick made;
        Tick covers_before;
        bool whole_device;
    };
    struct Location {
        std::unordered_map<uint64_t, std::vector<Release>> releases;  ///< by block and thread; see key()
        std::vector<std::pair<Tick, Link>> links;
    };
    struct ThreadState {
        std::array<Tick, warp_size> lanes{};  ///< each lane's accesses before this are ordered by __syncwarp
        Tick fenced = 0;                      ///< its last fence of either scope
        Tick fenced_device = 0;               ///< its last for the whole device
        std::vector<Link> links;
    };

    struct BlockState {
        Tick start = 0;
        Tick last_barrier = 0;
        bool is_fenced = false;            ///< some thread's device-wide fence came before the last barrier
        std::vector<ThreadState> threads;  ///< empty until the block has use for it
        std::vector<Link> links;
    };

    bool orders_finely(Stamp earlier, unsigned thread) const;
    bool is_released_through(Stamp earlier, std::vector<Link> links) const;
    ThreadState& state_of(unsigned thread);
    void publish(Location& location, const Thread& thread, Release release);

    const Operation* launch_ = nullptr;
    Tick launch_start_ = 0;
    Tick turn_start_ = 0;
    BlockState block_;
    std::unordered_map<uint64_t, BlockState> paused_;
    std::unordered_map<uintptr_t, Location> locations_;
};

}  // namespace warpwise::emulator
