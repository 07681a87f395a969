#pragma once

#include <list>
#include <set>

#include "child/card.h"
#include "emulator/memory.h"

namespace warpwise::emulator::estimate {

/// What one operation leaves behind for the next.
class DeviceState {
public:
    explicit DeviceState(const Card& card) : card(card) {}

    /// L2 has two halves, and what is read from the far one is kept in both.
    double l2_room() const { return card.l2_bytes / 2; }

    bool is_in_l2(const Allocation& allocation) const {
        for (const auto& [cached, bytes] : in_l2_) {
            if (cached == &allocation) return 2 * bytes > static_cast<double>(allocation.bytes);
        }
        return false;
    }

    /// So many of its bytes pass through L2, and push out the oldest.
    void touch(const Allocation& allocation, double bytes) {
        std::erase_if(in_l2_, [&](const auto& entry) { return entry.first == &allocation; });
        in_l2_.emplace_front(&allocation, bytes);

        double total = 0;
        std::erase_if(in_l2_, [&](const auto& entry) { return (total += entry.second) > l2_room(); });
    }

    void flush_l2() { in_l2_.clear(); }

    const Card& card;

    /// Those that an operation would have written, had it been carried out.
    std::set<const Allocation*> stale;

private:
    std::list<std::pair<const Allocation*, double>> in_l2_;  ///< the latest first
};

}  // namespace warpwise::emulator::estimate
