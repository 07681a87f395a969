#pragma once

#include <cstddef>
#include <cstdint>

/// Which bytes of memory have no value. Every byte has a mark, kept apart from it: 0 if it is set, and otherwise the
/// poison that it was filled with. So no value of the program's, whatever its bits, is taken for an unset one.
///
/// The poison itself is there for writes that no hook sees, such as a library's: a byte that no longer holds its poison
/// has been set, and so has the rest of its word.
namespace warpwise::unset {

using Mark = uint8_t;

/// Patterns of four bytes, nearly all of which text never has.
enum class Poison : uint32_t {
    fresh = 0x7FFAF6F9,     ///< a NaN as a float, and twice over as a double
    leftover = 0xFBF7F5FC,  ///< memory that the standard library may look at, as std::vector<bool> does
    compiler = 0xFEFEFEFE,  ///< what GCC leaves in members that a constructor does not set
    ended = 0xF8F8F8F8,     ///< the text inside a string that has been destroyed
};

/// The poison that a mark is a byte of.
Poison poison_of(Mark mark);

/// The marks of an aligned stretch of addresses.
struct Region {
    static constexpr int bits = 24;
    static constexpr size_t bytes = size_t{1} << bits;
    static constexpr size_t page_bytes = 4096;

    Mark marks[bytes];                   ///< first, so that it starts one of the system's pages, whatever their size
    bool is_marked[bytes / page_bytes];  ///< by page: whether any of its marks may be other than 0
};

constexpr int address_bits = 48;

/// By the high bits of an address. Null, as each entry is, until something is marked.
extern Region** regions;

/// The mark of this byte, followed by those of the rest of its page. Null if they are all 0.
inline Mark* marks_at(uintptr_t address) {
    if (regions == nullptr || address >> address_bits != 0) return nullptr;
    Region* region = regions[address >> Region::bits];
    const size_t offset = address % Region::bytes;
    return region != nullptr && region->is_marked[offset / Region::page_bytes] ? region->marks + offset : nullptr;
}

inline bool fits_in_page(uintptr_t address, size_t bytes) {
    return address % Region::page_bytes + bytes <= Region::page_bytes;
}

/// The mark of a byte, or 0 if an unseen write has set it since.
Mark mark_of(uintptr_t address);

bool scan_for_unset(uintptr_t address, size_t bytes);
void clear_marks(uintptr_t address, size_t bytes);

/// Whether any of these bytes is unset.
__attribute__((always_inline)) inline bool has_unset(uintptr_t address, size_t bytes) {
    if (bytes > sizeof(uint64_t) || !fits_in_page(address, bytes)) return scan_for_unset(address, bytes);
    const Mark* marks = marks_at(address);
    if (marks == nullptr) return false;
    uint64_t all = 0;
    __builtin_memcpy(&all, marks, bytes);
    return all != 0 && scan_for_unset(address, bytes);
}

/// These bytes are about to be given values.
__attribute__((always_inline)) inline void mark_set(uintptr_t address, size_t bytes) {
    if (bytes > sizeof(uint64_t) || !fits_in_page(address, bytes)) return clear_marks(address, bytes);
    if (Mark* marks = marks_at(address)) __builtin_memset(marks, 0, bytes);
}

/// Fills the bytes with the poison, and marks them.
void make_unset(void* memory, size_t bytes, Poison poison = Poison::fresh);

/// Gives bytes these marks, as they are about to be given the values that go with them.
void put_marks(uintptr_t address, const Mark* marks, size_t bytes);

/// Call it just before the bytes themselves are copied. The two ranges may overlap.
void copy_marks(uintptr_t to, uintptr_t from, size_t bytes);

/// A function's variables begin. Until a hook sees a store to one, mark_unconstructed() may take it for unset.
void begin_frame(uintptr_t address, size_t bytes);

/// A local object has been constructed: marks the words that no store has reached.
void mark_unconstructed(uintptr_t address, size_t bytes);

}  // namespace warpwise::unset
