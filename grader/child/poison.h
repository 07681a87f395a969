#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

/// Memory that has not been given a value holds a poison. The state therefore travels with every copy, whoever makes
/// it, and only a read that uses it is a mistake. As a float, and twice over as a double, the poison is a NaN.
namespace warpwise::child {

constexpr uint32_t poison_word = 0x7FFA5EED;

inline unsigned char poison_byte(uintptr_t address) { return poison_word >> (address % 4 * 8) & 0xFF; }

inline bool is_poison_word(uintptr_t address) {
    uint32_t word = 0;
    std::memcpy(&word, reinterpret_cast<const void*>(address), sizeof word);
    return word == poison_word;
}

/// Whether every aligned word that the bytes touch is poison.
inline bool is_poison(uintptr_t address, size_t bytes) {
    for (uintptr_t word = address & ~uintptr_t{3}; word < address + bytes; word += 4) {
        if (!is_poison_word(word)) return false;
    }
    return bytes > 0;
}

void fill_with_poison(void* memory, size_t bytes);

/// A variable smaller than a word cannot hold the whole poison, so these are remembered by address until written.
bool is_unset_small_variable(uintptr_t address, size_t bytes);
void note_small_write(uintptr_t address);

constexpr const char* unset_message = "This line uses a value that was never set.";
constexpr const char* unset_advice =
    "A variable declared without a value does not start at zero: it holds whatever its memory held before. Give it a "
    "value where it is declared, as in `int total = 0;`.";

}  // namespace warpwise::child
