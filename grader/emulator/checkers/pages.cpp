// Follows each page of managed memory between host and device, and counts the moves.

#include "emulator/checkers/pages.h"

#include <unordered_map>

#include "emulator/api/runtime.h"
#include "emulator/checkers/checkers.h"
#include "emulator/checkers/profile.h"
#include "emulator/diagnostics.h"
#include "emulator/words.h"

namespace warpwise::emulator {
namespace {

enum class Home : uint8_t { nowhere, host, device };

/// Puts the pages at `home`. Returns how many had to come, leaving out those that the host merely touches first.
uint64_t move_pages(const Allocation& allocation, uintptr_t address, size_t bytes, Home home) {
    static auto& homes = *new std::unordered_map<uint32_t, std::vector<Home>>;
    std::vector<Home>& pages = homes[allocation.id];
    pages.resize(allocation.bytes / managed_page_bytes + 1);
    uint64_t moved = 0;
    const size_t offset = address - allocation.base;
    for (size_t page = offset / managed_page_bytes; page * managed_page_bytes < offset + bytes; ++page) {
        if (pages[page] != home && (home == Home::device || pages[page] == Home::device)) ++moved;
        pages[page] = home;
    }
    return moved;
}

/// Where pages cannot move one by one, all managed memory belongs to the device while any kernel may be running.
void insist_on_idle_device() {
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
        if (operation == nullptr && !migrates_pages()) insist_on_idle_device();
        if (operation == nullptr || operation->work == Work::callback) {
            profile.pages_faulted_to_host += move_pages(access.allocation, access.address, access.bytes, Home::host);
        } else if (access.thread != nullptr) {
            profile.pages_faulted_to_device +=
                move_pages(access.allocation, access.address, access.bytes, Home::device);
        } else if (access.action == Action::write) {
            move_pages(access.allocation, access.address, access.bytes, Home::device);
        }
    }
};

}  // namespace

void prefetch_pages(const Allocation& allocation, uintptr_t address, size_t bytes, bool to_device) {
    (to_device ? profile.pages_prefetched_to_device : profile.pages_prefetched_to_host) +=
        move_pages(allocation, address, bytes, to_device ? Home::device : Home::host);
}

Observer* make_page_counter() { return new PageCounter; }

}  // namespace warpwise::emulator
