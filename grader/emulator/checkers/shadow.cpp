#include "emulator/checkers/shadow.h"

#include <algorithm>

namespace warpwise::emulator {

Shadow::Page& Shadow::make_page(const Allocation& allocation, size_t offset, bool by_byte) {
    if (pages_.size() <= allocation.id) pages_.resize(allocation.id + 1);
    std::vector<Page>& pages = pages_[allocation.id];
    if (pages.size() <= offset / page_bytes) pages.resize(allocation.bytes / page_bytes + 1);
    Page& page = pages[offset / page_bytes];
    auto cells = std::make_unique<Stamp[]>(by_byte ? page_bytes * byte_slots : page_bytes / word_bytes * word_slots);
    if (page.cells) {
        for (size_t byte = 0; byte < page_bytes; ++byte) {
            std::copy_n(&page.cells[byte / word_bytes * word_slots], byte_slots, &cells[byte * byte_slots]);
        }
    }
    page = {std::move(cells), by_byte};
    return page;
}

}  // namespace warpwise::emulator
