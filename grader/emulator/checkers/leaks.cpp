// Finds memory that is still allocated when a program ends well.

#include "emulator/checkers/leaks.h"

#include <optional>
#include <set>

#include "emulator/checkers/checkers.h"
#include "emulator/checkers/profile.h"
#include "emulator/diagnostics.h"
#include "emulator/hooks/host_threads.h"
#include "emulator/words.h"
#include "warpwise/profile.h"

namespace warpwise::emulator {
namespace {

constexpr size_t most_reports = 5;

bool in_check = false;

/// The allocations that a static variable points to, by way of any others on the host.
class Reachable {
public:
    Reachable() {
        scan(reinterpret_cast<uintptr_t>(&__data_start), reinterpret_cast<uintptr_t>(&_end));
        while (!pending_.empty()) {
            const Allocation& allocation = *pending_.back();
            pending_.pop_back();
            scan(allocation.base, allocation.base + allocation.bytes);
        }
    }

    bool contains(const Allocation& allocation) const { return found_.contains(&allocation); }

private:
    void scan(uintptr_t begin, uintptr_t end) {
        for (uintptr_t at = begin - begin % sizeof(void*); at + sizeof(void*) <= end; at += sizeof(void*)) {
            const uintptr_t pointer = *reinterpret_cast<const uintptr_t*>(at);
            const Allocation* allocation = memory.near(pointer);
            if (allocation == nullptr || allocation->freed || !allocation->holds(pointer, 0)) continue;
            if (found_.insert(allocation).second && allocation->space == Space::host) pending_.push_back(allocation);
        }
    }

    std::set<const Allocation*> found_;
    std::vector<const Allocation*> pending_;
};

class LeakChecker : public Observer {
public:
    void program_ends(bool cleanly) override {
        if (!cleanly || mistake_found) return;

        std::set<SiteId> reported;
        for (const Allocation& allocation : memory.all()) {
            if (allocation.freed || reported.contains(allocation.made_at) || !is_leak(allocation)) continue;

            const char* function = freeing_function(allocation.maker);
            report_independent(
                {Kind::leak,
                 allocation.made_at,
                 "The " + counted(static_cast<long long>(allocation.bytes), "byte") + " that `" + allocation.made_by +
                     "` allocated here are never freed.",
                 "Release them with `" + std::string(function) + "` after their last use, or let a destructor do it.",
                 {}});

            reported.insert(allocation.made_at);
            if (reported.size() == most_reports) return;
        }
    }

private:
    bool is_leak(const Allocation& allocation) {
        if (allocation.maker == Maker::declaration || allocation.awaits_graph) return false;
        const bool may_be_in_use = has_untracked_memory || exits_early || has_running_threads();
        if (allocation.maker == Maker::new_object && allocation.space == Space::host && may_be_in_use) return false;

        // A function that a check calls has no end of the program at which to free a buffer that it keeps.
        if (!in_check && allocation.space != Space::host) return true;
        if (!reachable_) reachable_.emplace();
        return !reachable_->contains(allocation);
    }

    std::optional<Reachable> reachable_;
};

}  // namespace

bool has_untracked_memory = false;
bool exits_early = false;

std::string place_leaked_by(const std::function<void()>& call) {
    std::set<uintptr_t> earlier;
    for (const Allocation& allocation : memory.all()) earlier.insert(allocation.base);
    call();

    const Reachable reachable;
    for (const Allocation& allocation : memory.all()) {
        if (allocation.freed || allocation.space == Space::host || earlier.contains(allocation.base)) continue;
        if (allocation.maker == Maker::declaration || allocation.awaits_graph) continue;
        if (!reachable.contains(allocation)) return sites.place(allocation.made_at);
    }
    return "";
}

Observer* make_leak_checker() { return new LeakChecker; }

}  // namespace warpwise::emulator

void warpwise::enter_check_mode() { emulator::in_check = true; }
bool warpwise::emulator::in_check_mode() { return in_check; }
