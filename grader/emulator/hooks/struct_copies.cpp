#include "emulator/hooks/struct_copies.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace warpwise::emulator {
namespace {

constexpr size_t word_bytes = 4;
constexpr size_t most_words = 64;

/// The copy's unused words that lie under a range of the stack.
uint64_t words_under(const StructCopy& copy, uintptr_t address, size_t bytes) {
    const uintptr_t end = std::min(address + bytes, copy.local + most_words * word_bytes);
    if (end <= std::max(address, copy.local)) return 0;
    const size_t first = (std::max(address, copy.local) - copy.local) / word_bytes;
    const size_t last = (end - 1 - copy.local) / word_bytes;
    return copy.unused & ~uint64_t{0} << first & ~uint64_t{0} >> (most_words - 1 - last);
}

}  // namespace

bool borrow(Thread& thread, Allocation& allocation, uintptr_t address, size_t bytes, SiteId site) {
    const uintptr_t local = std::exchange(thread.copying_to, 0);
    if (local == 0 || (local | address | bytes) % word_bytes != 0 || bytes > most_words * word_bytes) return false;
    thread.struct_copies.push_back(
        {local, &allocation, address, ~uint64_t{0} >> (most_words - bytes / word_bytes), site, timeline.now()});
    return true;
}

void read_borrowed(Thread& thread, uintptr_t address, size_t bytes, bool is_struct) {
    for (size_t i = 0, count = thread.struct_copies.size(); i < count; ++i) {
        StructCopy copy = thread.struct_copies[i];
        const uint64_t words = words_under(copy, address, bytes);
        if (words == 0) continue;
        thread.struct_copies[i].is_touched = true;
        if (is_struct && thread.copying_to != 0) {  // from one local to another: still no use
            copy.local += thread.copying_to - address;
            copy.unused = words;
            copy.is_touched = false;
            thread.struct_copies.push_back(copy);
            continue;
        }
        thread.struct_copies[i].unused &= ~words;
        for (uint64_t rest = words; rest != 0; rest &= rest - 1) {
            const uintptr_t source = copy.source + std::countr_zero(rest) * word_bytes;
            notify(&Observer::late_read,
                   Access{*copy.allocation, source, word_bytes, Action::read, false, false, copy.site, &thread},
                   copy.tick);
        }
    }
}

void return_borrowed(Thread& thread, uintptr_t frame_start, uintptr_t frame_end) {
    constexpr size_t register_words = unset::most_bytes_returned_in_registers / word_bytes;
    for (size_t i = 0; i < thread.struct_copies.size(); ++i) {
        const StructCopy copy = thread.struct_copies[i];
        if (!copy.is_touched && copy.unused >> register_words == 0 && copy.local >= frame_start &&
            copy.local < frame_end)
            read_borrowed(thread, copy.local, std::bit_width(copy.unused) * word_bytes, false);
    }
}

void overwrite_borrowed(Thread& thread, uintptr_t address, size_t bytes) {
    for (StructCopy& copy : thread.struct_copies) copy.unused &= ~words_under(copy, address, bytes);
    std::erase_if(thread.struct_copies, [](const StructCopy& copy) { return copy.unused == 0; });
}

}  // namespace warpwise::emulator
