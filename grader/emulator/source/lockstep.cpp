#include "emulator/source/lockstep.h"

#include <bit>

namespace warpwise::emulator {
namespace {

/// Higher for a site that is deeper in calls and, at the same depth, for a lower address.
uint64_t replay_priority(SiteId id) {
    const Site& site = sites[id];
    return uint64_t{site.depth} << 32 | ~site.address;
}

class WarpReplay {
public:
    explicit WarpReplay(std::span<Thread> warp) : warp_(warp) {
        for (unsigned lane = 0; lane < warp.size(); ++lane) {
            const Thread& thread = warp[lane];
            next_[lane] = thread.events.data() + thread.events_done;
            end_[lane] = thread.events.data() + thread.events.size();
            if (next_[lane] != end_[lane]) pending_ |= 1U << lane;
            if (thread.state == Thread::State::ready) running_ |= 1U << lane;
        }
    }

    void run(bool everything) {
        // A lane that can still run and has no events left may yet join the next request.
        while (pending_ != 0 && (everything || (running_ & ~pending_) == 0)) advance(choose());

        // Drop the replayed events once they are half of a lane's list.
        for (unsigned lane = 0; lane < warp_.size(); ++lane) {
            Thread& thread = warp_[lane];
            thread.events_done = next_[lane] - thread.events.data();
            if (thread.events_done * 2 < thread.events.size()) continue;
            thread.events.erase(thread.events.begin(), thread.events.begin() + static_cast<long>(thread.events_done));
            thread.events_done = 0;
        }
    }

private:
    static bool same(const Event& a, const Event& b) {
        return a.site == b.site && a.bytes == b.bytes && a.step == b.step && a.space == b.space;
    }

    /// The lanes that go next.
    uint32_t choose() const {
        const Event* leader = next_[std::countr_zero(pending_)];
        uint32_t lanes = 0;
        for (uint32_t rest = pending_; rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            if (same(*next_[lane], *leader)) {
                lanes |= 1U << lane;
            } else if (replay_priority(next_[lane]->site) > replay_priority(leader->site)) {
                leader = next_[lane];
                lanes = 1U << lane;
            }
        }
        return lanes;
    }

    void advance(uint32_t lanes) {
        const Event first = *next_[std::countr_zero(lanes)];
        for (uint32_t rest = lanes; rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            addresses_[lane] = next_[lane]->address;
            if (++next_[lane] == end_[lane]) pending_ &= ~(1U << lane);
        }

        notify(&Observer::request,
               Request{first.site, first.step, first.space, first.bytes, lanes, addresses_, warp_[0].warp()});
    }

    std::span<Thread> warp_;
    const Event* next_[warp_size] = {};
    const Event* end_[warp_size] = {};
    uint64_t addresses_[warp_size] = {};
    uint32_t pending_ = 0;  ///< the lanes with events left
    uint32_t running_ = 0;  ///< the lanes that can still run
};

}  // namespace

void replay(std::span<Thread> warp, bool everything) { WarpReplay(warp).run(everything); }

}  // namespace warpwise::emulator
