#include "emulator/hooks/struct_copies.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace warpwise::emulator {
namespace {

constexpr size_t word_bytes = 4;
constexpr size_t most_words = 64;

/// The loan's unused words that lie under a range of the stack.
uint64_t words_under(const Loan& loan, uintptr_t address, size_t bytes) {
    const uintptr_t end = std::min(address + bytes, loan.local + most_words * word_bytes);
    if (end <= std::max(address, loan.local)) return 0;
    const size_t first = (std::max(address, loan.local) - loan.local) / word_bytes;
    const size_t last = (end - 1 - loan.local) / word_bytes;
    return loan.unused & ~uint64_t{0} << first & ~uint64_t{0} >> (most_words - 1 - last);
}

}  // namespace

bool borrow(Thread& thread, Allocation& allocation, uintptr_t address, size_t bytes, SiteId site) {
    const uintptr_t local = std::exchange(thread.copying_to, 0);
    if (local == 0 || (local | address | bytes) % word_bytes != 0 || bytes > most_words * word_bytes) return false;
    thread.loans.push_back(
        {local, &allocation, address, ~uint64_t{0} >> (most_words - bytes / word_bytes), site, timeline.now()});
    return true;
}

void read_borrowed(Thread& thread, uintptr_t address, size_t bytes, bool is_struct) {
    for (size_t i = 0, count = thread.loans.size(); i < count; ++i) {
        Loan loan = thread.loans[i];
        const uint64_t words = words_under(loan, address, bytes);
        if (words == 0) continue;
        thread.loans[i].is_touched = true;
        if (is_struct && thread.copying_to != 0) {  // from one local to another: still no use
            loan.local += thread.copying_to - address;
            loan.unused = words;
            loan.is_touched = false;
            thread.loans.push_back(loan);
            continue;
        }
        thread.loans[i].unused &= ~words;
        for (uint64_t rest = words; rest != 0; rest &= rest - 1) {
            const uintptr_t source = loan.source + std::countr_zero(rest) * word_bytes;
            notify(&Observer::late_read,
                   Access{*loan.allocation, source, word_bytes, Action::read, false, false, loan.site, &thread},
                   loan.tick);
        }
    }
}

void return_borrowed(Thread& thread, uintptr_t frame_start, uintptr_t frame_end) {
    constexpr size_t register_words = unset::most_bytes_returned_in_registers / word_bytes;
    for (size_t i = 0; i < thread.loans.size(); ++i) {
        const Loan loan = thread.loans[i];
        if (!loan.is_touched && loan.unused >> register_words == 0 && loan.local >= frame_start &&
            loan.local < frame_end)
            read_borrowed(thread, loan.local, std::bit_width(loan.unused) * word_bytes, false);
    }
}

void overwrite_borrowed(Thread& thread, uintptr_t address, size_t bytes) {
    for (Loan& loan : thread.loans) loan.unused &= ~words_under(loan, address, bytes);
    std::erase_if(thread.loans, [](const Loan& loan) { return loan.unused == 0; });
}

}  // namespace warpwise::emulator
