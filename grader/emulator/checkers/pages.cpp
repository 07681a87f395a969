// Follows each page of managed memory between host and device, and counts the moves.

#include "emulator/checkers/pages.h"

#include <bit>
#include <span>
#include <unordered_map>
#include <utility>

#include "emulator/api/runtime.h"
#include "emulator/checkers/checkers.h"
#include "emulator/checkers/profile.h"
#include "emulator/diagnostics.h"
#include "emulator/words.h"

namespace warpwise::emulator {
namespace {

enum class Residence : uint8_t { nowhere, host, device };

struct Page {
    Residence residence = Residence::nowhere;
    Tick prefetched_at = 0;  ///< by the prefetch that is moving it; 0 once it has been touched there
    Tick used_at = 0;        ///< by the last kernel to touch it
};

std::span<Page> pages_of(const Allocation& allocation, uintptr_t address, size_t bytes) {
    static auto& known = *new std::unordered_map<uint32_t, std::vector<Page>>;
    std::vector<Page>& pages = known[allocation.id];
    pages.resize(allocation.bytes / managed_page_bytes + 1);
    const size_t first = (address - allocation.base) / managed_page_bytes;
    const size_t end = (address - allocation.base + bytes + managed_page_bytes - 1) / managed_page_bytes;
    return std::span(pages).subspan(first, end - first);
}

/// A page that the host merely touches first does not have to migrate.
bool must_migrate(const Page& page, Residence residence) {
    return page.residence != residence && (residence == Residence::device || page.residence == Residence::device);
}

/// Returns how many of the pages fault. One whose prefetch nothing has waited for may not be there yet.
uint64_t touch_pages(const Access& access, Residence residence) {
    uint64_t faults = 0;
    for (Page& page : pages_of(access.allocation, access.address, access.bytes)) {
        const bool is_early =
            page.residence == residence && page.prefetched_at != 0 && !timeline.is_over(page.prefetched_at);
        if (is_early && residence == Residence::host) ++profile.pages_not_awaited;
        if (is_early || must_migrate(page, residence)) ++faults;
        page = {.residence = residence, .used_at = access.thread != nullptr ? timeline.running()->first_tick : 0};
    }
    return faults;
}

/// Where pages cannot move one by one, all managed memory belongs to the device while any kernel may be running.
void check_device_is_idle() {
    for (const Stream& stream : timeline.streams) {
        for (auto index = stream.operations.rbegin(); index != stream.operations.rend(); ++index) {
            const Operation& operation = timeline.operations[*index];
            if (timeline.is_over(operation.first_tick)) break;
            if (operation.work != Work::kernel) continue;

            return report({Kind::missing_sync,
                           sites.here(),
                           "The host uses managed memory while " + operation_name(operation) +
                               " may still be running. On a card like this one, as under WSL2, that crashes even if "
                               "the kernel uses other memory.",
                           "Wait first, with cudaDeviceSynchronize().",
                           {{operation.site, "it is launched here"}}});
        }
    }
}

class PageCounter : public Observer {
public:
    void access(const Access& access) override {
        if (access.allocation.space != Space::managed) return;
        const Operation* operation = timeline.running();
        if (operation == nullptr && !migrates_pages()) check_device_is_idle();
        if (operation == nullptr || operation->work == Work::callback) {
            profile.pages_faulted_to_host += touch_pages(access, Residence::host);
        } else if (access.thread != nullptr) {
            profile.pages_faulted_to_device += touch_pages(access, Residence::device);
        } else if (access.action == Action::write) {
            touch_pages(access, Residence::device);
        }
    }

    /// One lane stands for all that follow it on the same page.
    uint32_t screen(const WarpAccess& access) override {
        if (access.allocation.space != Space::managed) return 0;

        uint32_t firsts = 0;
        size_t last_page = SIZE_MAX;
        for (uint32_t rest = access.lanes; rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            const size_t page = (access.base + access.offsets[lane] - access.allocation.base) / managed_page_bytes;
            if (std::exchange(last_page, page) != page) firsts |= 1U << lane;
        }
        return firsts;
    }
};

}  // namespace

void prefetch_pages(const Allocation& allocation, uintptr_t address, size_t bytes, bool to_device) {
    const Residence residence = to_device ? Residence::device : Residence::host;
    for (Page& page : pages_of(allocation, address, bytes)) {
        const bool migrates = must_migrate(page, residence);
        if (migrates) ++(to_device ? profile.pages_prefetched_to_device : profile.pages_prefetched_to_host);

        // A kernel that may still be running would take the page back.
        if (!to_device && page.used_at != 0 && !timeline.is_over(page.used_at)) continue;
        page.residence = residence;
        if (migrates) page.prefetched_at = timeline.running()->first_tick;
    }
}

Observer* make_page_counter() { return new PageCounter; }

}  // namespace warpwise::emulator
