// Every `extern __shared__` array starts at the same place. This finds two that are used as if they were apart: a value
// is stored by one name, replaced by another before anyone has read it, and then looked for by the first.

#include <cstring>
#include <unordered_map>
#include <utility>

#include "emulator/diagnostics.h"
#include "emulator/execution/thread.h"
#include "emulator/words.h"
#include "warpwise_cuda/kernel.h"

namespace warpwise::emulator {
namespace {

struct NamedElement {
    uintptr_t address = 0;
    const char* array = nullptr;
};

/// The elements that each thread has last named: an assignment names two before it touches either.
NamedElement last_named[most_block_threads][2];

bool are_same(const char* a, const char* b) { return std::strcmp(a, b) == 0; }

class AliasChecker : public Observer {
public:
    void access(const Access& access) override {
        const char* array = access.thread != nullptr ? name_used(access) : nullptr;
        for (size_t byte = 0; array != nullptr && byte < access.bytes && !mistake_found; ++byte) {
            Cell& cell = cells_[access.address + byte];
            if (access.action != Action::write) read(cell, array);
            if (access.action != Action::read) write(cell, array, access);
        }
    }

    uint32_t screen(const WarpAccess& access) override { return access.lanes; }

    void barrier(SiteId /*site*/) override { ++barriers_; }
    void block_begins() override { cells_.clear(); }

private:
    struct Cell {
        const char* writer = nullptr;
        const char* replaced = nullptr;  ///< the name whose unread value the last write replaced
        SiteId site = 0;
        unsigned thread = 0;
        uint64_t barriers = 0;
        bool is_read = false;
    };

    static const char* name_used(const Access& access) {
        for (const NamedElement& named : last_named[access.thread->index]) {
            if (named.address == access.address) return named.array;
        }
        return nullptr;
    }

    static void read(Cell& cell, const char* array) {
        if (cell.replaced != nullptr && are_same(cell.replaced, array)) report_alias(cell.writer, array, cell.site);
        cell.is_read = true;
    }

    void write(Cell& cell, const char* array, const Access& access) const {
        const bool replaces = cell.writer != nullptr && !cell.is_read && !are_same(cell.writer, array);
        if (replaces && cell.thread != access.thread->index && cell.barriers == barriers_)
            report_alias(array, cell.writer, access.site);  // or else it would be reported as a race
        cell = {array, replaces ? cell.writer : nullptr, access.site, access.thread->index, barriers_, false};
    }

    static void report_alias(const std::string& writer, const std::string& replaced, SiteId site) {
        report({Kind::shared_alias, site,
                "This write to `" + writer + "` replaces a value of `" + replaced +
                    "`. Every `extern __shared__` array of a kernel starts at the same place.",
                "Declare one array, and point the second past the first one's end, as in `int* second = first + "
                "count;`."});
    }

    std::unordered_map<uintptr_t, Cell> cells_;
    uint64_t barriers_ = 0;
};

}  // namespace
}  // namespace warpwise::emulator

void warpwise_cuda::note_shared_name(const volatile void* element, const char* array) {
    using namespace warpwise::emulator;
    if (is_unchecked()) return;
    static bool is_observing = false;
    if (!std::exchange(is_observing, true)) observers.insert(observers.begin(), new AliasChecker);

    auto& [latest, earlier] = last_named[device_thread(array).index];
    earlier = std::exchange(latest, {reinterpret_cast<uintptr_t>(element), array});
}
