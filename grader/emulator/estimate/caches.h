#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "emulator/estimate/device_state.h"
#include "emulator/estimate/usage.h"
#include "emulator/observer.h"

namespace warpwise::emulator::estimate {

/// How a launch lies on the card.
struct Occupancy {
    double blocks;             ///< in the grid
    double blocks_on_busiest;  ///< one after another or together, on the SM that gets the most
    double resident;           ///< on that SM at once
    double most_resident;      ///< if most of their warps have ended
    double resident_on_card;
    double warps_per_block;
};

/// What a launch moves to and from device memory.
struct MemoryTraffic {
    double bytes = 0;
    double lines = 0;          ///< read in no order
    double patched_lines = 0;  ///< written in part, in no order
};

/// Follows the sampled blocks' accesses to global memory through L1 and L2. The blocks just before a measured one are run
/// first, so that it is not charged for what they would have brought into L2.
class Caches {
public:
    Caches(const DeviceState& device, const Occupancy& occupancy, size_t shared_bytes);

    /// Forgets all that the blocks so far have touched.
    void move_elsewhere() {
        lines_.clear();
        has_moved_ = true;
    }

    /// What a block that `is_long_ago` touches has left L2 by the time that the next one runs.
    void begin_block(bool is_measured, bool is_long_ago);
    void end_block();

    /// Adds the request's needs to `usage`, `weight` times, and returns when its result arrives. It starts at `now`.
    double access(const Allocation& allocation, const Request& request, double now, double weight, Usage& usage);

    /// The warp begins a turn of a loop.
    void begin_turn(unsigned warp);

    /// As access(), for local memory, where a line holds one word of each of a warp's lanes. The addresses are those of one lane.
    double access_local(const Request& request, size_t bytes_per_thread, double now, double weight, Usage& usage) const;

    /// The lines that have been brought in so far, by which their age is told. Skipped turns of a loop add theirs.
    double age() const { return age_; }
    void grow_older(double lines) { age_ += lines; }

    /// Whether the warps of a block mostly wait for the same lines, and so wait together.
    bool has_common_waits() const { return common_waits_ > own_waits_; }

    /// Of the whole launch.
    MemoryTraffic traffic() const;

    /// The bytes of each allocation that the whole launch touches.
    std::map<const Allocation*, double> footprints() const;

    /// Begins the counts again, keeping only what they say of hits and misses.
    void forget_counts();

private:
    struct Misses;

    /// Each mask has a bit for each of the line's sectors, or its words.
    struct Line {
        uint32_t block = 0;  ///< the last to touch it
        uint8_t in_l1 = 0, in_l2 = 0, dirty = 0, evicted = 0;
        uint8_t asker = 0;  ///< the warp that last fetched some of it
        uint32_t written_words = 0;
        double age = 0;
        double arrival = 0;
        double touched_at = 0;
        uint64_t turn = 0;

        // For what the running block has written.
        Misses* writer = nullptr;
        double write_weight = 0;
        bool is_write_distant = false;
    };

    /// The bytes that the measured blocks asked for, and L2 was not known to have.
    struct Misses {
        double read = 0, written = 0, lines = 0, patched_lines = 0;
        double distant = 0;  ///< of those, the ones that are wanted again only much later, if at all
        double share = -1;   ///< of them all, what device memory must serve; negative until that is known
    };

    /// A warp's turn of a loop.
    struct Turn {
        uint64_t number = 0;
        double lines = 0, lines_before = 0;  ///< distinct, in this turn and in the last
    };

    /// The lines of an allocation that the sampled blocks have touched.
    struct Extent {
        uint64_t lowest = UINT64_MAX, highest = 0;
        uint64_t widest_request = 0;

        double bytes() const { return static_cast<double>(highest - lowest + 1) * line_size; }
    };

    Line& line_at(uint64_t number, unsigned warp, double now);
    static void finish_write(Line& line);
    static void evict(Line& line);
    double miss_share(const Allocation& allocation, const Misses& misses) const;

    const DeviceState& device_;
    const Occupancy occupancy_;
    double l1_lines_, l2_lines_;  ///< that one block has room for

    std::unordered_map<uint64_t, Line> lines_;
    std::map<const Allocation*, Misses> misses_;
    std::map<const Allocation*, Extent> extents_;
    std::vector<Turn> turns_;  ///< by warp
    uint64_t turns_begun_ = 0;
    double age_ = 0;
    double own_waits_ = 0, common_waits_ = 0;
    uint32_t block_ = 0;
    double measured_blocks_ = 0;
    bool is_measured_ = false, is_long_ago_ = false, has_moved_ = false;
};

}  // namespace warpwise::emulator::estimate
