#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "emulator/memory.h"
#include "emulator/timeline.h"

namespace warpwise::emulator {

/// `displaced` is a plain write that an atomic or volatile one has followed. It is kept among the reads, since other
/// atomics do not clash with its successor but may with it.
enum class AccessMode : uint32_t { plain, displaced, is_volatile, atomic };

constexpr int thread_index_bits = 10;

/// Who made an access, when and where, in 60 bits. The tick also says which operation and block it was.
struct Stamp {
    SiteId site : site_bits;
    uint32_t thread : thread_index_bits;
    AccessMode mode : 2;
    Tick tick;  ///< 0 for none

    explicit operator bool() const { return tick != 0; }
    bool is_plain() const { return mode <= AccessMode::displaced; }
};
static_assert(sizeof(Stamp) == 8);

/// The last write to each word of memory and two reads since: six times the memory that is touched. A page on which
/// something narrower than a word is accessed keeps a write and one read for each byte: fifteen times.
class Shadow {
public:
    struct WordCell {
        Stamp write;
        Stamp reads[2];
    };

    /// Finds the cells of one allocation's words, quickly where they lie near each other.
    class Words {
    public:
        Words(Shadow& shadow, const Allocation& allocation) : shadow_(shadow), allocation_(allocation) {}

        /// Null where the page is kept by byte.
        WordCell* at(uintptr_t address) {
            const size_t offset = address - allocation_.base;
            if (offset / page_bytes != page_) {
                page_ = offset / page_bytes;
                cells_ = shadow_.page_at(allocation_, offset, false).words.get();
            }
            return cells_ == nullptr ? nullptr : cells_ + offset % page_bytes / word_bytes;
        }

    private:
        Shadow& shadow_;
        const Allocation& allocation_;
        size_t page_ = SIZE_MAX;
        WordCell* cells_ = nullptr;
    };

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
            const size_t page_end = std::min(end, (offset / page_bytes + 1) * page_bytes);

            // A page is kept either by word or by byte, so only one of these loops runs.
            for (; offset < page_end && !page.bytes; offset += word_bytes) {
                WordCell& cell = page.words[offset % page_bytes / word_bytes];
                if (!visit(allocation.base + offset, cell.write, std::span<Stamp>(cell.reads))) return;
            }
            for (; offset < page_end; ++offset) {
                ByteCell& cell = page.bytes[offset % page_bytes];
                auto [write, read] = cell.unpack();
                if (!visit(allocation.base + offset, write, std::span<Stamp>(&read, 1))) return;
                cell.pack(write, read);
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

    class ByteCell {
    public:
        void pack(Stamp write, Stamp read) {
            const __uint128_t both =
                __uint128_t{std::bit_cast<uint64_t>(read)} << stamp_bits | std::bit_cast<uint64_t>(write);
            std::memcpy(bits_, &both, sizeof bits_);
        }
        std::pair<Stamp, Stamp> unpack() const {
            __uint128_t both = 0;
            std::memcpy(&both, bits_, sizeof bits_);
            return {std::bit_cast<Stamp>(static_cast<uint64_t>(both) & ((uint64_t{1} << stamp_bits) - 1)),
                    std::bit_cast<Stamp>(static_cast<uint64_t>(both >> stamp_bits))};
        }

    private:
        static constexpr int stamp_bits = 32 + tick_bits;
        unsigned char bits_[2 * stamp_bits / 8];
    };

    /// Holds one or the other, once it has been touched.
    struct Page {
        std::unique_ptr<WordCell[]> words;
        std::unique_ptr<ByteCell[]> bytes;
    };

    Page& page_at(const Allocation& allocation, size_t offset, bool by_byte) {
        if (allocation.id < pages_.size() && offset / page_bytes < pages_[allocation.id].size()) {
            Page& page = pages_[allocation.id][offset / page_bytes];
            if (page.bytes || (page.words && !by_byte)) return page;
        }
        return make_page(allocation, offset, by_byte);
    }

    Page& make_page(const Allocation& allocation, size_t offset, bool by_byte);

    std::vector<std::vector<Page>> pages_;
};

}  // namespace warpwise::emulator
