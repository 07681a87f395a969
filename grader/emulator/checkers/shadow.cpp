#include "emulator/checkers/shadow.h"

namespace warpwise::emulator {

Shadow::Page& Shadow::make_page(const Allocation& allocation, size_t offset, bool by_byte) {
    if (pages_.size() <= allocation.id) pages_.resize(allocation.id + 1);
    std::vector<Page>& pages = pages_[allocation.id];
    if (pages.size() <= offset / page_bytes) pages.resize(allocation.bytes / page_bytes + 1);
    Page& page = pages[offset / page_bytes];

    if (!by_byte) {
        page.words = std::make_unique<WordCell[]>(page_bytes / word_bytes);
        return page;
    }

    // Each byte inherits what was known of its word.
    page.bytes = std::make_unique<ByteCell[]>(page_bytes);
    for (size_t byte = 0; page.words && byte < page_bytes; ++byte) {
        const WordCell& word = page.words[byte / word_bytes];
        page.bytes[byte].pack(word.write, word.reads[0]);
    }
    page.words.reset();
    return page;
}

}  // namespace warpwise::emulator
