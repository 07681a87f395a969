#include "child/unset/marks.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace warpwise::unset {
namespace {

constexpr size_t word_bytes = 4;

/// Not a poison, and so no sign of an unset byte: see begin_frame().
constexpr Mark untouched = 1;

Mark value_at(uintptr_t address) { return *reinterpret_cast<const Mark*>(address); }

Mark poison_byte(Poison poison, uintptr_t address) {
    return static_cast<uint32_t>(poison) >> (address % word_bytes * 8);
}

/// Points `slot` at zeroed memory that costs nothing until it is touched, unless another thread has done so.
template <class T>
T* reserve(T*& slot, size_t bytes) {
    if (slot != nullptr) return slot;
    void* fresh = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (fresh == MAP_FAILED) std::abort();
    madvise(fresh, bytes, MADV_NOHUGEPAGE);
    if (!__sync_bool_compare_and_swap(&slot, nullptr, static_cast<T*>(fresh))) munmap(fresh, bytes);
    return slot;
}

Mark* make_marks_at(uintptr_t address) {
    Region** all = reserve(regions, sizeof(void*) << (address_bits - Region::bits));
    Region* region = reserve(all[address >> Region::bits], sizeof(Region));
    region->is_marked[address % Region::bytes / Region::page_bytes] = true;
    return region->marks + address % Region::bytes;
}

/// Calls `visit(address, bytes)` for the part of a range in each page, until it returns true. Says whether it did.
template <class Visit>
bool any_page(uintptr_t address, size_t bytes, const Visit& visit) {
    for (size_t part = 0; bytes > 0; address += part, bytes -= part) {
        part = std::min(bytes, Region::page_bytes - address % Region::page_bytes);
        if (visit(address, part)) return true;
    }
    return false;
}

bool are_all_zero(const Mark* marks, size_t bytes) {
    static const Mark zeros[Region::page_bytes] = {};
    return marks == nullptr || std::memcmp(marks, zeros, bytes) == 0;
}

/// Gives the whole pages of marks under a large range back to the system, which also zeroes them.
void release_pages(uintptr_t address, size_t bytes) {
    constexpr size_t page = Region::page_bytes;
    const size_t system_page = getpagesize();
    const uintptr_t end = (address + bytes) / system_page * system_page;
    for (uintptr_t start = (address + system_page - 1) / system_page * system_page, part = 0; start < end;
         start += part) {
        part = std::min(end - start, Region::bytes - start % Region::bytes);
        Region* region = regions[start >> Region::bits];
        const size_t offset = start % Region::bytes;
        if (region != nullptr && madvise(region->marks + offset, part, MADV_DONTNEED) == 0)
            std::fill_n(region->is_marked + offset / page, part / page, false);
    }
}

void fill(void* memory, size_t bytes, Poison poison) {
    auto* const first = static_cast<Mark*>(memory);
    for (size_t i = 0; i < std::min(bytes, word_bytes); ++i)
        first[i] = poison_byte(poison, reinterpret_cast<uintptr_t>(first + i));
    for (size_t done = word_bytes; done < bytes; done *= 2)
        std::memcpy(first + done, first, std::min(done, bytes - done));
}

}  // namespace

Region** regions = nullptr;

Poison poison_of(Mark mark) {
    for (const Poison poison : {Poison::leftover, Poison::compiler, Poison::ended}) {
        for (size_t byte = 0; byte < word_bytes; ++byte) {
            if (poison_byte(poison, byte) == mark) return poison;
        }
    }
    return Poison::fresh;
}

Mark mark_of(uintptr_t address) {
    const uintptr_t word = address - address % word_bytes;
    const Mark* marks = marks_at(word);
    if (marks == nullptr || marks[address - word] <= untouched) return 0;
    for (size_t byte = 0; byte < word_bytes; ++byte) {
        if (marks[byte] > untouched && marks[byte] != value_at(word + byte)) return 0;
    }
    return marks[address - word];
}

bool scan_for_unset(uintptr_t address, size_t bytes) {
    return any_page(address, bytes, [](uintptr_t start, size_t part) {
        const Mark* marks = marks_at(start);
        if (marks == nullptr || (part > word_bytes * word_bytes && are_all_zero(marks, part))) return false;
        for (size_t byte = 0; byte < part; ++byte) {
            if (marks[byte] > untouched && mark_of(start + byte) != 0) return true;
        }
        return false;
    });
}

void clear_marks(uintptr_t address, size_t bytes) {
    constexpr size_t large_bytes = 256 << 10;
    if (bytes >= large_bytes && regions != nullptr && (address + bytes) >> address_bits == 0)
        release_pages(address, bytes);
    any_page(address, bytes, [](uintptr_t start, size_t part) {
        Mark* marks = marks_at(start);
        if (marks == nullptr) return false;
        std::memset(marks, 0, part);
        if (part == Region::page_bytes)
            regions[start >> Region::bits]->is_marked[start % Region::bytes / Region::page_bytes] = false;
        return false;
    });
}

void make_unset(void* memory, size_t bytes, Poison poison) {
    fill(memory, bytes, poison);
    put_marks(reinterpret_cast<uintptr_t>(memory), static_cast<const Mark*>(memory), bytes);
}

void put_marks(uintptr_t address, const Mark* marks, size_t bytes) {
    any_page(address, bytes, [&](uintptr_t start, size_t part) {
        const Mark* given = marks + (start - address);
        if (marks_at(start) != nullptr || !are_all_zero(given, part)) std::memcpy(make_marks_at(start), given, part);
        return false;
    });
}

void copy_marks(uintptr_t to, uintptr_t from, size_t bytes) {
    if (!scan_for_unset(from, bytes)) return clear_marks(to, bytes);

    // A piece at a time, and from the end that the copy does not overwrite first.
    Mark piece[Region::page_bytes];
    for (size_t done = 0; done < bytes; done += sizeof piece) {
        const size_t part = std::min(sizeof piece, bytes - done);
        const size_t offset = to > from ? bytes - done - part : done;
        if (!scan_for_unset(from + offset, part)) {
            clear_marks(to + offset, part);
            continue;
        }
        for (size_t byte = 0; byte < part; ++byte) piece[byte] = mark_of(from + offset + byte);
        put_marks(to + offset, piece, part);
    }
}

void begin_frame(uintptr_t address, size_t bytes) {
    any_page(address, bytes, [](uintptr_t start, size_t part) {
        std::memset(make_marks_at(start), untouched, part);
        return false;
    });
}

void mark_unconstructed(uintptr_t address, size_t bytes) {
    constexpr uint32_t untouched_word = untouched * 0x01010101U;
    constexpr auto pattern = static_cast<uint32_t>(Poison::compiler);
    for (uintptr_t word = address; address % word_bytes == 0 && word + word_bytes <= address + bytes;
         word += word_bytes) {
        auto* marks = reinterpret_cast<uint32_t*>(marks_at(word));
        if (marks != nullptr && *marks == untouched_word && *reinterpret_cast<const uint32_t*>(word) == pattern)
            *marks = pattern;
    }
}

}  // namespace warpwise::unset
