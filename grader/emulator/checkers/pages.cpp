// Follows each page of managed memory between host and device, and counts the moves.

#include "emulator/checkers/pages.h"

#include <unordered_map>

#include "emulator/checkers/checkers.h"
#include "emulator/checkers/profile.h"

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

class PageCounter : public Observer {
public:
    void access(const Access& access) override {
        if (access.allocation.space != Space::managed) return;
        const Operation* operation = timeline.running();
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
