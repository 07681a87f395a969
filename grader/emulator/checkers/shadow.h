#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "emulator/memory.h"
#include "emulator/timeline.h"

namespace warpwise::emulator {

enum class Flavour : uint8_t { plain, is_volatile, atomic };

/// Who made an access, when and where, in eight bytes. The tick also says which operation and block it was.
struct Stamp {
    Tick tick;  ///< 0 for none
    SiteId site : site_bits;
    uint32_t thread : 10;
    Flavour flavour : 2;

    explicit operator bool() const { return tick != 0; }
};
static_assert(sizeof(Stamp) == 8);

/// The last write to each word of memory and two reads since: six times the memory that is touched. A page on which
/// something narrower than a word is accessed keeps a write and one read for each byte: sixteen times.
class Shadow {
public:
    /// Calls `visit(address, write, reads)` for each word or byte under the range, until it returns false.
    template <class Visit>
    void for_each(const Allocation& allocation, uintptr_t address, size_t bytes, const Visit& visit) {
        const bool narrow = (address | bytes) % word_bytes != 0;
        const size_t end = address - allocation.base + bytes;
        for (size_t offset = address - allocation.base; offset < end;) {
            // Only the pages at the two ends of a range can be cut in mid-word.
            const bool cut = narrow && (offset % word_bytes != 0 ||
                                        (end % word_bytes != 0 && end / page_bytes == offset / page_bytes));
            Page& page = page_at(allocation, offset, cut);
            const size_t unit = page.by_byte ? 1 : word_bytes;
            const size_t slots = page.by_byte ? byte_slots : word_slots;
            const size_t page_end = std::min(end, (offset / page_bytes + 1) * page_bytes);
            Stamp* cell = &page.cells[(page.by_byte ? offset % page_bytes : offset % page_bytes / word_bytes) * slots];
            for (; offset < page_end; offset += unit, cell += slots) {
                if (!visit(allocation.base + offset, cell[0], std::span<Stamp>(cell + 1, slots - 1))) return;
            }
        }
    }

    bool covers(const Allocation& allocation) const {
        return allocation.id < pages_.size() && !pages_[allocation.id].empty();
    }

    void forget(const Allocation& allocation) {
        if (allocation.id < pages_.size()) pages_[allocation.id] = std::vector<Page>();
    }

private:
    static constexpr size_t page_bytes = 1024;
    static constexpr size_t word_bytes = 4;
    static constexpr size_t word_slots = 3;
    static constexpr size_t byte_slots = 2;

    struct Page {
        std::unique_ptr<Stamp[]> cells;
        bool by_byte = false;
    };

    Page& page_at(const Allocation& allocation, size_t offset, bool by_byte) {
        if (allocation.id < pages_.size() && offset / page_bytes < pages_[allocation.id].size()) {
            Page& page = pages_[allocation.id][offset / page_bytes];
            if (page.cells && (page.by_byte || !by_byte)) return page;
        }
        return make_page(allocation, offset, by_byte);
    }

    Page& make_page(const Allocation& allocation, size_t offset, bool by_byte);

    std::vector<std::vector<Page>> pages_;
};

}  // namespace warpwise::emulator
