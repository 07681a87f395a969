// Finds memory that is still allocated when a program ends well.

#include <set>

#include "emulator/checkers/checkers.h"
#include "emulator/checkers/profile.h"
#include "emulator/diagnostics.h"
#include "emulator/words.h"
#include "warpwise/profile.h"

namespace warpwise::emulator {
namespace {

constexpr size_t most_reports = 5;

bool in_check = false;

class LeakChecker : public Observer {
public:
    void program_ends(bool cleanly) override {
        if (!cleanly || mistake_found) return;
        std::set<SiteId> reported;
        for (const Allocation& allocation : memory.all()) {
            if (allocation.freed || reported.contains(allocation.made_at) || !is_leak(allocation)) continue;
            const char* cure = allocation.maker == Maker::cuda_malloc        ? "cudaFree"
                               : allocation.maker == Maker::cuda_malloc_host ? "cudaFreeHost"
                               : allocation.maker == Maker::malloc           ? "free"
                                                                             : "delete[]";
            report_independent(
                {Kind::leak,
                 allocation.made_at,
                 "The " + counted(static_cast<long long>(allocation.bytes), "byte") + " that `" + allocation.made_by +
                     "` allocated here are never freed.",
                 "Release them with `" + std::string(cure) + "` after their last use, or let a destructor do it.",
                 {}});
            reported.insert(allocation.made_at);
            if (reported.size() == most_reports) return;
        }
    }

private:
    static bool is_leak(const Allocation& allocation) {
        // Plain `new` also serves the standard library, which keeps some memory on purpose.
        if (allocation.maker == Maker::declaration || allocation.maker == Maker::new_object) return false;
        // A function that a check calls has no end of the program at which to free a buffer that it keeps.
        const bool may_be_kept = in_check || allocation.space == Space::host;
        return !may_be_kept || !is_held_by_static(allocation);
    }
};

}  // namespace

Observer* make_leak_checker() { return new LeakChecker; }

}  // namespace warpwise::emulator

void warpwise::enter_check_mode() { emulator::in_check = true; }
bool warpwise::emulator::in_check_mode() { return in_check; }
